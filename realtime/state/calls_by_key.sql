-- One row per planned call of the journeys in $keys, which is a JSON list of "date id".
-- Runs after: observations.plan as plan

from plan
where concat(date, ' ', journey_id) in (select unnest($keys::json::varchar[]))
