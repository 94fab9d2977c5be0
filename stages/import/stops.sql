-- One row per stop that a pattern calls at. Its ids and position are those that stop_quays has settled, and the stop
-- register fills some gaps. Columns that are not named here pass as they were imported.
-- stop_quays has each stop's id in the input (`id`) beside its id in the timetable (`stop_id`), and register_places has
-- the quays of the stop register.

select
    stop.* exclude (input) replace (
        placed.stop_id as id,
        coalesce(stop.source_id, stop.id) as source_id,
        coalesce(placed.name, stop.quay_id, stop.id) as name,
        placed.quay_id as quay_id,
        placed.stop_place_id as stop_place_id,
        placed.stop_place_name as stop_place_name,
        placed.latitude as latitude,
        placed.longitude as longitude,
        coalesce(stop.platform_code, quay.public_code) as platform_code,
        target.web_address(stop.url) as url,
        coalesce(stop.wheelchair_access, quay.wheelchair_access) as wheelchair_access,
        target.object_ids(dataset.codespace, 'TariffZone', stop.zone_ids) as zone_ids
    )
from target.imported_stops as stop
join target.stop_quays as placed on placed.id = stop.id
left join source.register_places as quay on quay.id = placed.quay_id
cross join target.dataset
where placed.stop_id in (select stop_id from target.pattern_stops)
