-- One row per leg that is published: a scheduled row, or a departure with its arrival.

with kept as not materialized (
    from target.listings
    anti join target.dropped_rows using (row_id)
)

select
    row_id as leg_id,
    row_id as arrival_row_id,
    airline,
    flight_number,
    suffix,
    origin,
    destination,
    departs_at,
    arrives_at
from kept
where side = 'both'

union all

select
    min(row_id) filter (side = 'departure'),
    min(row_id) filter (side = 'arrival'),
    airline,
    flight_number,
    suffix,
    origin,
    destination,
    departs_at,
    arrives_at
from kept
where side != 'both'
group by all
order by leg_id
