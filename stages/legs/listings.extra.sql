-- One row per date of each extra flight, after those of the feed.

select
    row_id,
    'both' as side,
    airline,
    flight_number,
    suffix,
    origin,
    destination,
    departs_at,
    arrives_at,
    'J' as service_type,
    is_cancelled
from target.extra_legs
join source.extra_flights using (file, line)
order by row_id
