-- One row per stop place of a stop. Of several versions, the highest counts.

select distinct on (id)
    id,
    public_code as code,
    latitude,
    longitude,
    description,
    url,
    private_code,
    wheelchair_access,
    key_values,
    gtfs
from source.places
where id in (select stop_place_id from target.imported_stops)
order by id, version desc, rowid desc
