-- One row per reason for which rows of the feed are dropped, with the most common first.
-- Nullable: none

select
    reason,
    count(*) as total
from target.dropped_rows
anti join target.extra_legs using (row_id)
group by all
order by total desc, reason
