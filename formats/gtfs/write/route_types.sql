-- One row per mode and submode in $types, which is a JSON list, with its route type in GTFS.

select unnest($types::json::struct(mode varchar, submode varchar, route_type integer)[], recursive := true)
