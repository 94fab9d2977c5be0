-- stop_times.txt: one row per call of a trip. The timetable counts seconds from noon minus 12 hours, as GTFS does.
-- A call has a stop_headsign only if its sign differs from the trip's. A trip without a headsign shows its last stop.
-- trip_times has each call's times and its trip's headsigns. pattern_calls has what all trips with the same stops
-- share, such as the `sign` that is shown. `last_headsign` is what GTFS input gave the last call, and '' if it gave it
-- none.
-- Left out if empty: shape_dist_traveled
-- Runs after: formats/gtfs/write/trip_times.sql, formats/gtfs/write/pattern_calls.sql

select
    trip_id,
    gtfs_clock(arrives) as arrival_time,
    gtfs_clock(departs) as departure_time,
    stop_id,
    stop_sequence,
    if(
        is_last and last_headsign is not null,
        nullif(last_headsign, ''),
        nullif(sign, coalesce(headsign, last_stop_name))
    ) as stop_headsign,
    pickup_type,
    drop_off_type,
    shape_dist_traveled
from trip_times
join pattern_calls using (pattern_id, position)
order by trip_number, position
