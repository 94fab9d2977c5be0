-- One row per reason for which rows of the feed are dropped, with the most common first.
-- dropped_rows has each row that is not published. The user's own extra flights (extra_legs) are not counted.
-- Nullable: none

select
    reason,
    count(*) as total
from target.dropped_rows
anti join target.extra_legs using (row_id)
group by all
order by total desc, reason
