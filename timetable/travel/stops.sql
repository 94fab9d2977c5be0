-- One row per stop, with what decides where a traveller can walk and change.
-- Nullable: code, quay_id, stop_place_id, latitude, longitude

select
    id,
    code,
    name,
    quay_id,
    stop_place_id,
    latitude,
    longitude
from target.stops
order by id
