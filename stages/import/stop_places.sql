-- One row per stop place of a stop, as the input or the stop register describes it. The register's position outranks the input's.

with described as (
    select imported_stop_places.* replace (target.nordic_id(codespace, 'StopPlace', id) as id) from target.imported_stop_places, target.dataset
)

select
    id,
    code,
    coalesce(register.latitude, described.latitude) as latitude,
    coalesce(register.longitude, described.longitude) as longitude,
    description,
    target.web_address(url) as url,
    private_code,
    coalesce(described.wheelchair_access, register.wheelchair_access) as wheelchair_access,
    key_values,
    gtfs
from described
full join source.register_places as register using (id)
where id in (select stop_place_id from target.stops)
