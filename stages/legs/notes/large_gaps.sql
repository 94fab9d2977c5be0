-- One row per airport that at least $least rows point at in vain, so that its own data looks missing.
-- Nullable: is_covered

select
    airport_gaps.*,
    is_covered
from target.airport_gaps
join source.airports on iata = airport
where row_count >= $least
order by row_count desc, airport
