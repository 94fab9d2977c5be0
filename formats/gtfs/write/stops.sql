-- stops.txt: one row per named station, and then one per stop. Every column of stop_places and of stops can be read
-- here.
-- stop_ids gives each its id in GTFS. Where several stops are one in GTFS, only the one that `is_first` is written.
-- Left out if empty: stop_desc, stop_url, zone_id, platform_code, wheelchair_boarding
-- Runs after: timetable/stations.sql, formats/gtfs/write/macros.sql, formats/gtfs/write/stop_ids.sql

with zone_ids as (
    select
        id,
        unique_own_id(gtfs ->> 'zone_id', id) as gtfs_id
    from zones
),

-- The argument of stations_of, which gives one row per station of these stops. It requires `group_id` and `modes`,
-- which GTFS has no use for. placed_stops is the stops, each with the id of its station.
stops_in_stations as (
    select
        *,
        '' as group_id,
        []::varchar[] as modes
    from placed_stops
    where stop_place_id is not null
        and stop_place_name is not null
),

places as (
    select
        *,
        1 as location_type,
        first_stop_id as sort_key
    from stations_of(stops_in_stations)

    union all by name

    select
        *,
        0 as location_type,
        id as sort_key,
        if(stop_place_name is null, null, stop_place_id) as parent_id
    from stops
)

select
    own.gtfs_id as stop_id,
    code as stop_code,
    name as stop_name,
    gtfs_degrees(latitude) as stop_lat,
    gtfs_degrees(longitude) as stop_lon,
    location_type,
    parent.gtfs_id as parent_station,
    description as stop_desc,
    gtfs_url(url) as stop_url,
    zone.gtfs_id as zone_id,
    platform_code,
    gtfs_wheelchair(wheelchair_access) as wheelchair_boarding
from places
join stop_ids as own
    on own.id = places.id
    and is_first
left join stop_ids as parent on parent.id = parent_id
left join zone_ids as zone on zone.id = places.zone_ids[1]
order by location_type desc, sort_key
