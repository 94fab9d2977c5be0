-- One row per date from the first dump to the last, with the worst verdict of its dumps.
-- From worst to best, a verdict is broken, unreadable, invalid or valid. A date without a dump is `absent`.
-- Nullable: none

select
    date,
    verdict
from backfill.days
order by date
