-- One row per row of the extra flights table and fault for which legs of it are dropped.
-- That table is the user's own list of flights to add. extra_legs has them date by date, and dropped_rows has each leg
-- that is not published, with the rule that it fails and the value that failed.
-- Nullable: detail

select
    concat(file, ':', line) as place,
    reason,
    min(detail) as detail
from target.extra_legs
join target.dropped_rows using (row_id)
-- These three come from what the feed says, and are no fault in the table.
where reason not in ('duplicate', 'cancelled', 'beyond_borrowed')
group by file, line, reason
order by line, reason
