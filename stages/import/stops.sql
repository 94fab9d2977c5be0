-- One row per stop that a pattern calls at.

select
    stop_id as id,
    coalesce(source_id, stop.id) as source_id,
    code,
    coalesce(placed.name, stop.quay_id, stop.id) as name,
    placed.quay_id,
    placed.stop_place_id,
    placed.stop_place_name,
    placed.latitude,
    placed.longitude,
    coalesce(platform_code, quay.public_code) as platform_code,
    description,
    target.web_address(url) as url,
    private_code,
    coalesce(stop.wheelchair_access, quay.wheelchair_access) as wheelchair_access,
    target.nordic_ids(codespace, 'TariffZone', zone_ids) as zone_ids,
    key_values,
    gtfs
from target.imported_stops as stop
join target.stop_quays as placed using (id)
left join source.register_places as quay on quay.id = placed.quay_id
cross join target.dataset
where stop_id in (select stop_id from target.pattern_stops)
