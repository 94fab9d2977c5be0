-- The lines that a GeoJSON export draws: one row per pattern (a sequence of stops), from the table that
-- timetable/routes.sql fills. `path` becomes the geometry, and the other columns become the properties.
-- Nullable: target.patterns, target.lines, path
-- Runs after: timetable/routes.sql

from routes order by id
