-- One row per dated journey and name of it that is among $names, which is a JSON list. The earliest come first.
-- Nullable: direction, template
-- Runs after: realtime/state/names.sql

from names
where name in (select unnest($names::json::varchar[]))
order by date, startsAt, id
