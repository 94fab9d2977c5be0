-- One row per planned call of the journeys in $keys, which is a JSON list of "date id".
-- Each key is an operating date, a space and a ServiceJourney's id. `plan` is real time's copy of the timetable.
-- Runs after: observations.plan as plan

from plan
where concat(date, ' ', journey_id) in (select unnest($keys::json::varchar[]))
