-- One row per stop, for the writers. placed_stops adds its `station_id`: its stop place, or else a made-up one.
-- Nullable: target.stops
-- Runs after: timetable/views.sql

from placed_stops order by id
