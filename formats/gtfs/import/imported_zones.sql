-- One row per tariff zone that a stop names in its zone_id. GTFS gives a zone no name, so its id serves as one.
-- The column `gtfs` keeps the zone_id for a GTFS export. target.filled makes JSON of the fields that are not null.

select
    id,
    id as name,
    target.filled({zone_id: id}) as gtfs
from (select distinct unnest(zone_ids) as id from target.imported_stops)
