-- One row per verdict, with its number of dumps. The valid ones come first.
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
