-- One row per notice of a journey if $of_journeys is true, and else per notice of a line or a call. Line by line.
-- line_notices() gives line_id, object_id, position and notice_id. The object is the line, the journey or, for a call,
-- its pattern. Only a call has a position.
-- Nullable: position
-- Runs after: timetable/listings/macros.sql

from line_notices()
where (object_id like '%:ServiceJourney:%') = $of_journeys::boolean
order by all
