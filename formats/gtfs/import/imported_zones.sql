-- One row per zone_id of a stop, which is also its name.

select
    id,
    id as name,
    target.filled({zone_id: id}) as gtfs
from (select distinct unnest(zone_ids) as id from target.imported_stops)
