-- One row per reason that an import left journeys out for, with their number.
-- Nullable: none

select
    reason,
    count(*) as total
from target.left_out_journeys
group by reason
order by reason
