-- One row per station that is the parent_station of a stop. The timetable calls a station a stop place.
-- The column `gtfs` keeps the stop_id for a GTFS export. target.filled makes JSON of the fields that are not null.

select distinct on (stop_id)
    stop_id as id,
    stop_code as code,
    target.gtfs_number(stop_lat, -90, 90) as latitude,
    target.gtfs_number(stop_lon, -180, 180) as longitude,
    stop_desc as description,
    stop_url as url,
    target.gtfs_wheelchair(wheelchair_boarding) as wheelchair_access,
    -- Where trips call at the station itself, that stop keeps the id.
    target.filled({stop_id: if(stop_id in (select id from target.imported_stops), null, stop_id)}) as gtfs
from target.gtfs_stops_without_placeholders()
where stop_id in (select stop_place_id from target.imported_stops)
order by stop_id, row_number
