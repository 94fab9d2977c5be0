-- One row per leg that is published: a scheduled row, or a departure with its arrival.

select
    min(row_id) filter (side != 'arrival') as leg_id,
    min(row_id) filter (side != 'departure') as arrival_row_id,
    airline,
    flight_number,
    suffix,
    origin,
    destination,
    departs_at,
    arrives_at
from target.listings
anti join target.dropped_rows using (row_id)
group by all
order by leg_id
