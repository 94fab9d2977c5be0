-- One row per stop or platform, with its station.

select
    stop.stop_id as id,
    stop.stop_code as code,
    coalesce(stop.stop_name, station.stop_name) as name,
    station.stop_id as stop_place_id,
    station.stop_name as stop_place_name,
    target.gtfs_number(stop.stop_lat, 'stops.txt stop_lat', stop.row_number, -90, 90) as latitude,
    target.gtfs_number(stop.stop_lon, 'stops.txt stop_lon', stop.row_number, -180, 180) as longitude
from source.gtfs_stops as stop
left join source.gtfs_stops as station on station.stop_id = stop.parent_station
where stop.stop_id is not null and (coalesce(stop.location_type, '0') = '0' or stop.stop_id in (select stop_id from source.gtfs_stop_times))
