-- One row per airport that has a flight.
-- airports is the reference table, with each airport's quay and stop place in the stop register.
-- flight_routes has the sequences of airports that are flown.

select
    concat(codespace, ':ScheduledStopPoint:', iata) as id,
    iata as code,
    name,
    quay as quay_id,
    stop_place as stop_place_id,
    latitude,
    longitude
from source.airports
cross join target.flight_dataset
where iata in (select unnest(airports) from target.flight_routes)
