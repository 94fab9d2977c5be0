-- One row per airport whose own data looks missing by the evidence of at least $least rows, with what shows it.
-- Nullable: none

select
    airport,
    sign
from target.large_gaps($least)
order by row_count desc, airport
