-- One row per pattern, with its line and its path.
-- Nullable: target.patterns, target.lines, path
-- Runs after: timetable/routes.sql

from routes order by id
