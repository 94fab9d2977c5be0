-- One row per tariff zone of a stop. One that the input does not define is named by its id.
-- imported_zones has the input's definitions. object_id turns an id such as 12 into ABC:TariffZone:12.

select
    zone.* replace (
        target.object_id(dataset.codespace, 'TariffZone', used.zone_id) as id,
        coalesce(zone.name, used.zone_id) as name
    )
from (select distinct unnest(zone_ids) as zone_id from target.imported_stops) as used
left join target.imported_zones as zone on zone.id = used.zone_id
cross join target.dataset
where target.object_id(dataset.codespace, 'TariffZone', used.zone_id) in (select unnest(zone_ids) from target.stops)
