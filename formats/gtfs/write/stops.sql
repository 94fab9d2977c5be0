-- One row per station, and then one per stop.

with zone_ids as (
    select
        id,
        if(own_id is not null and count(*) over (partition by coalesce(own_id, id)) = 1, own_id, id) as gtfs_id
    from (
        select
            id,
            gtfs ->> 'zone_id' as own_id
        from zones
    )
),

places as (
    select
        1 as location_type,
        first_stop_id as sort_key,
        id,
        code,
        name,
        latitude,
        longitude,
        description,
        url,
        wheelchair_access
    from parent_stations

    union all by name

    select
        0 as location_type,
        id as sort_key,
        if(stop_place_name is null, null, stop_place_id) as parent_id,
        zone_ids[1] as zone,
        id,
        code,
        name,
        latitude,
        longitude,
        description,
        url,
        wheelchair_access,
        platform_code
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
    url as stop_url,
    zone_ids.gtfs_id as zone_id,
    platform_code,
    gtfs_wheelchair(wheelchair_access) as wheelchair_boarding
from places
join stop_ids as own
    on own.id = places.id
    and is_first
left join stop_ids as parent on parent.id = parent_id
left join zone_ids on zone_ids.id = zone
order by location_type desc, sort_key
