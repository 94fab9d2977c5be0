-- One row per verdict, with its number of dumps. The valid ones come first.
-- A verdict is what became of a dump in a backfill: valid, invalid, unreadable, or broken if rutefly or the machine
-- failed.
-- Nullable: none

select
    verdict,
    count(*) as total
from backfill.dumps
group by verdict
order by
    verdict != 'valid',
    total desc,
    verdict
