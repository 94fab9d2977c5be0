-- One row per StopPlace that an imported stop belongs to. Of several versions, the highest counts.
-- source.places has the delivery's quays and stop places.

select distinct on (id)
    id,
    public_code as code,
    if(is_placeholder(places.latitude, places.longitude), null, latitude) as latitude,
    if(is_placeholder(places.latitude, places.longitude), null, longitude) as longitude,
    description,
    url,
    private_code,
    wheelchair_access,
    key_values,
    gtfs
from source.places
where id in (select stop_place_id from target.imported_stops)
order by id, version desc, rowid desc
