-- One row per stop or platform, with its station. A stop without a real position takes that of its station.
-- A stop whose id is that of a quay in the national stop register, such as NSR:Quay:123, is put at that quay.
-- A station counts as a stop too if trips call at it directly.
-- The column `gtfs` keeps the stop_id for a GTFS export. target.filled makes JSON of the fields that are not null.

with stops as (
    select distinct on (stop_id) *
    from target.gtfs_stops_without_placeholders()
    where stop_id is not null
    order by stop_id, row_number
)

select
    stop.stop_id as id,
    stop.stop_code as code,
    coalesce(stop.stop_name, station.stop_name) as name,
    if(target.is_national_quay(stop.stop_id), stop.stop_id, null) as quay_id,
    station.stop_id as stop_place_id,
    coalesce(station.stop_name, station.stop_id) as stop_place_name,
    target.gtfs_number(coalesce(stop.stop_lat, station.stop_lat), -90, 90) as latitude,
    target.gtfs_number(coalesce(stop.stop_lon, station.stop_lon), -180, 180) as longitude,
    stop.platform_code,
    stop.stop_desc as description,
    stop.stop_url as url,
    target.gtfs_wheelchair(stop.wheelchair_boarding) as wheelchair_access,
    if(stop.zone_id is null, null, [stop.zone_id]) as zone_ids,
    target.filled({stop_id: stop.stop_id}) as gtfs
from stops as stop
left join stops as station on station.stop_id = stop.parent_station
where coalesce(stop.location_type, '0') = '0'
    or stop.stop_id in (select stop_id from source.gtfs_stop_times)
