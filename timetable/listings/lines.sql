-- One row per line that has a journey.
-- Nullable: target.lines
-- Runs after: timetable/views.sql

from lines where id in (select line_id from line_journeys) order by id
