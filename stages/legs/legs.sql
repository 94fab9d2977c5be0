-- One row per leg that is published. A leg is one take-off and landing of a flight.
-- listings has each source row as the leg that it describes, and dropped_rows has those that fail a rule.
-- A row of the scheduled feed or an extra flight is a whole leg, and its `side` is 'both'. The status feed has a
-- 'departure' row and an 'arrival' row for each leg, and those are put together here.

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
