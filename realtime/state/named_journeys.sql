-- One row per dated journey and name of it that is among $names, which is a JSON list. The earliest come first.
-- The table `names` has each name that a source may use for a planned journey: an id, or its line with its start.
-- Nullable: direction, template
-- Runs after: realtime/state/names.sql

from names
where name in (select unnest($names::json::varchar[]))
order by date, startsAt, id
