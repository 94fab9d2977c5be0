-- One row per stop, with what decides where a traveller can walk and change.
-- `index` is its place among the rows, from 0.
-- Nullable: code, quay_id, stop_place_id, latitude, longitude

select
    (row_number() over (order by id) - 1)::integer as index,
    id,
    code,
    name,
    quay_id,
    stop_place_id,
    latitude,
    longitude
from target.stops
order by id
