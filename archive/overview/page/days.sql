-- One row per date from the first dump to the last.
-- Nullable: none

select date
from backfill.days
order by date
