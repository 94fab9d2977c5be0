-- One row per station, and then one per stop.

with places as (
    select 1 as location_type, first_stop_id as sort_key, id, null as code, name, latitude, longitude, null as parent_id
    from parent_stations
    union all
    select 0, id, id, code, name, latitude, longitude, if(stop_place_name is null, null, stop_place_id)
    from stops
),

-- A number near zero would otherwise be written with an exponent.
written as (
    select *, [regexp_replace(if(abs(value) < 1e-4, printf('%.12f', value), value::varchar), '\.?0*$', '') for value in [latitude, longitude]] as degrees
    from places
)

select
    own.gtfs_id as stop_id,
    code as stop_code,
    name as stop_name,
    degrees[1] as stop_lat,
    degrees[2] as stop_lon,
    location_type,
    parent.gtfs_id as parent_station
from written
join stop_ids as own on own.id = written.id
left join stop_ids as parent on parent.id = parent_id
order by location_type desc, sort_key
