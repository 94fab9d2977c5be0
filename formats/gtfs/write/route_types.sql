-- One row per mode and submode, with its route_type in GTFS. $types has these rows as JSON.
-- Runs after: none

select unnest($types::json::struct(mode varchar, submode varchar, route_type integer)[], recursive := true)
