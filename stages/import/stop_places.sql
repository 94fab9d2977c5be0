-- One row per stop place of a stop, as the input or the stop register describes it. The register's position outranks
-- the input's. Columns that are not named here pass as they were imported.

with described as (
    select place.* replace (target.object_id(dataset.codespace, 'StopPlace', place.id) as id)
    from target.imported_stop_places as place, target.dataset
)

select
    described.* replace (
        coalesce(described.id, register.id) as id,
        coalesce(register.latitude, described.latitude) as latitude,
        coalesce(register.longitude, described.longitude) as longitude,
        target.web_address(described.url) as url,
        coalesce(described.wheelchair_access, register.wheelchair_access) as wheelchair_access
    )
from described
full join source.register_places as register on register.id = described.id
where coalesce(described.id, register.id) in (select stop_place_id from target.stops)
