-- One row per tenth of a degree of latitude and longitude that has a stop of the input.
-- If the input names no time zone, these positions and points around them are looked up in a map of time zones.
-- Positions near a pole or the date line are passed over, so that the points around each are on the map too.
-- Nullable: none

select distinct
    round(stop.latitude, 1) as latitude,
    round(stop.longitude, 1) as longitude
from target.imported_stops as stop
where abs(stop.latitude) < 89
    and abs(stop.longitude) < 179
order by all
