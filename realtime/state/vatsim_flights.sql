-- One row per flight on VATSIM, in the order in which they last changed.
-- Nullable: flight_rows

select * replace (
    firstPoint::double[2] as firstPoint,
    lastPoint::double[2] as lastPoint
)
from flight_rows
order by lastAt
