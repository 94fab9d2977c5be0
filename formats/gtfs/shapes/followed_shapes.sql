-- One row per shape that a trip follows.
-- Nullable: none

select distinct shape_id as id
from target.trip_paths
order by id
