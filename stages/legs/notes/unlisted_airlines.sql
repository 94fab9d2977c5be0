-- One row per airline that the airlines table lacks, with how many rows of the dump are dropped for that.
-- dropped_rows has each row that is not published, with the first rule that it fails, so a row that is counted here may
-- fail a later rule too. Where the reason is 'unlisted_airline', `detail` is the airline's code.
-- Nullable: none

select
    detail as airline,
    count(*) as total
from target.dropped_rows
where reason = 'unlisted_airline'
group by all
order by total desc, airline
