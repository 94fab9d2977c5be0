-- One row per airport that has a flight.

select
    concat('AVI:ScheduledStopPoint:', iata) as id,
    iata as code,
    name,
    quay as quay_id,
    stop_place as stop_place_id,
    latitude,
    longitude
from source.airports
where iata in (select unnest(airports) from target.flight_routes)
