-- One row per planned call of the journeys in $ids, which is a JSON list of ServiceJourneys' ids.
-- `plan` is real time's copy of the timetable, for one date.
-- Runs after: observations.plan as plan

from plan
where journey_id in (select unnest($ids::json::varchar[]))
