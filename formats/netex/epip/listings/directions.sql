-- One row per line and direction that any of its patterns has.
-- Nullable: none

select distinct
    line_id,
    direction
from patterns
where direction is not null
order by all
