-- One row per tariff zone of a stop. One that the input does not define is named by its id.

select
    target.nordic_id(codespace, 'TariffZone', zone_id) as id,
    coalesce(name, zone_id) as name,
    gtfs
from (select distinct unnest(zone_ids) as zone_id from target.imported_stops)
left join target.imported_zones on imported_zones.id = zone_id
cross join target.dataset
where target.nordic_id(codespace, 'TariffZone', zone_id) in (select unnest(zone_ids) from target.stops)
