-- One row per date from the first dump to the last, with the worst verdict of its dumps.
-- Nullable: none

select
    date,
    verdict
from backfill.days
order by date
