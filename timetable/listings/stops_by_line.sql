-- One row per line and stop that it calls at.
-- placed_stops adds the stop's `station_id`: its stop place, or else a made-up one.
-- Nullable: target.stops
-- Runs after: timetable/views.sql

with used as (
    select
        line_id,
        stop_id as id
    from line_stops
)

from placed_stops
join used using (id)
order by line_id, id
