-- One row per GTFS shape that a trip follows. links.ts cuts each of these at the stops.
-- trip_paths has a row for each trip whose shape can be read.
-- Nullable: none

select distinct shape_id as id
from target.trip_paths
order by id
