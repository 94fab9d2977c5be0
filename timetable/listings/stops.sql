-- One row per stop.
-- Nullable: target.stops
-- Runs after: timetable/views.sql

from placed_stops order by id
