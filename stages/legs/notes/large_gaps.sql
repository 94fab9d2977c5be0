-- One row per airport whose own data looks missing, by the evidence of at least $least rows from other airports.
-- Nullable: is_covered

select
    airport_gaps.*,
    is_covered
from target.airport_gaps
join source.airports on iata = airport
where row_count >= $least
order by row_count desc, airport
