-- One row per flight on VATSIM, in the order in which they last changed.
-- VATSIM is a network for flight simulators, and `flight_rows` is its flights in the saved real-time state. The casts
-- make each point a pair of latitude and longitude, where the files have a list of any length.
-- Nullable: flight_rows

select * replace (
    firstPoint::double[2] as firstPoint,
    lastPoint::double[2] as lastPoint
)
from flight_rows
order by lastAt
