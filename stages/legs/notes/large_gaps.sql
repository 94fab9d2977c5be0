-- One row per airport whose own data looks missing, by the evidence of at least $least rows from other airports.
-- In airport_gaps, `row_count` is the number of those rows, and `is_absent` says that the dump has no departure from
-- the airport. `is_covered` says whether Avinor's feeds can be relied on to answer for it.
-- Nullable: is_covered

select
    airport_gaps.*,
    is_covered
from target.airport_gaps
join source.airports on iata = airport
where row_count >= $least
order by row_count desc, airport
