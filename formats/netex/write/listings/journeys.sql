-- One row per journey, line by line. `is_dated` says that it is written with dated journeys, and without day types.
-- A Nordic delivery does that for a journey if the input gave any of its dates an id, which dated_journey_ids holds.
-- line_journeys is the journeys with their line_id.
-- Nullable: target.journeys
-- Runs after: timetable/views.sql

select
    *,
    $has_dated_journeys::boolean and id in (select journey_id from dated_journey_ids) as is_dated
from line_journeys
order by line_id, id
