-- One row per change that a dump made to a leg of the flight $flight, in order. Times are in the zone $time_zone.
-- The history records how each dump of Avinor's feed differed from those before. `turn` tells apart the legs of a
-- flight that leave one airport on one date.
-- Nullable: oldDeparts, oldArrives, aircraftType, seats, oldAircraftType, oldSeats
-- Runs after: archive/history/views.sql

select
    date,
    dump,
    change,
    origin,
    destination,
    turn,
    strftime(timezone($time_zone::varchar, departs_at), '%H:%M') as departs,
    strftime(timezone($time_zone::varchar, arrives_at), '%H:%M') as arrives,
    strftime(timezone($time_zone::varchar, old_departs_at), '%H:%M') as oldDeparts,
    strftime(timezone($time_zone::varchar, old_arrives_at), '%H:%M') as oldArrives,
    aircraft_type as aircraftType,
    seats,
    old_aircraft_type as oldAircraftType,
    old_seats as oldSeats
from history.changes
where flight = $flight
order by dump_time, dump, departs_at, origin
