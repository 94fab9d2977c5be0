-- One row per call of a trip, with both its times.
-- It is a step of its own, since DuckDB cannot spill two joins and a sort at once.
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
