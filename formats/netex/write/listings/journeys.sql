-- One row per journey, line by line. `is_dated` says that it is written with dated journeys, and without day types.
-- Nullable: target.journeys
-- Runs after: timetable/views.sql

select
    *,
    $has_dated_journeys::boolean and id in (select journey_id from dated_journey_ids) as is_dated
from line_journeys
order by line_id, id
