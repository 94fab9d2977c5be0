-- One row per call of a trip, with both its times. stop_times.sql makes stop_times.txt from these rows.
-- This is a step of its own, since DuckDB cannot spill two joins and a sort to disk at once.
-- trip_details has the trips that are written. One that `has_own_id` has got back its id from GTFS input, and so gets
-- back its stop_sequence too.
-- Runs after: formats/gtfs/write/trip_details.sql

select
    trip_number,
    trip_id,
    pattern_id,
    position,
    headsign,
    last_headsign,
    coalesce(if(has_own_id, source_sequence, null), position) as stop_sequence,
    coalesce(arrival, departure) as arrives,
    coalesce(departure, arrival) as departs
from passing_times
join (
    select
        journey_id,
        trip_number,
        trip_id,
        pattern_id,
        headsign,
        last_headsign,
        has_own_id
    from trip_details
) using (journey_id)
