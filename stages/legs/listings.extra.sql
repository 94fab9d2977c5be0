-- Adds one row to listings, after the feed's rows, per date of each flight in the user's table of extra flights.
-- extra_flights is that table, and extra_legs has its flights date by date. The side 'both' says that a row has both
-- ends of its leg, and service type J is a scheduled passenger flight.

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
