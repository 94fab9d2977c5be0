-- One row per airline whose flights are dropped only because the airlines table does not have it.
-- dropped_rows has each row of the dump that is not published. For this reason, its `detail` is the airline's code.
-- Nullable: none

select
    detail as airline,
    count(*) as total
from target.dropped_rows
where reason = 'unlisted_airline'
group by all
order by total desc, airline
