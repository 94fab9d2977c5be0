-- One row per reason to drop a row, with how many rows the dumps that have it usually drop, and which dropped most.
-- backfill.dropped has one row per dump and reason, with the number of the feed's rows that were dropped for it.
-- Nullable: none

select
    reason,
    count(*) as dumps,
    round(median(rows)) as usual,
    max(rows) as most,
    arg_max(dump, (rows, dump)) as most_in
from backfill.dropped
group by all
order by usual desc, reason
