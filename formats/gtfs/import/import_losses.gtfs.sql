-- One row per kind of thing in the columns that are read, and that has no place in the timetable after all.

select 'stop times of unknown trips' as what, count(*) as total from source.gtfs_stop_times anti join source.gtfs_trips using (trip_id)
union all
select 'entrances, other nodes and stations without stops', count(*)
from source.gtfs_stops where stop_id not in (select id from target.imported_stops union all select id from target.imported_stop_places)
union all
select 'parent stations that stops.txt lacks', count(distinct parent_station) from source.gtfs_stops as stop
anti join source.gtfs_stops as station on station.stop_id = stop.parent_station
union all
select 'zones of stations', count(zone_id) from source.gtfs_stops where stop_id in (select id from target.imported_stop_places)
union all
select 'second rows of a stop, route, trip or agency', sum(repeats)
from (
    select count(*) - count(distinct stop_id) as repeats from source.gtfs_stops
    union all select count(*) - count(distinct route_id) from source.gtfs_routes
    union all select count(*) - count(distinct trip_id) from source.gtfs_trips
    union all select count(*) - count(distinct coalesce(agency_id, '')) from source.gtfs_agency
)
union all
select 'shapes that no journey follows, or that cannot be read', count(distinct shape_id)
from source.gtfs_shapes
anti join (from target.trip_paths where trip_id in (select trip_id from target.trip_runs semi join target.kept_journeys using (journey_key))) using (shape_id)
union all
select 'transfers that cannot be read', count(*) - (select count(*) from target.imported_transfers) from source.gtfs_transfers
union all
select 'wheelchair and bicycle values that cannot be read', count(*)
from (select wheelchair_boarding as text from source.gtfs_stops union all select unnest([wheelchair_accessible, bikes_allowed]) from source.gtfs_trips)
where text not in ('0', '1', '2')
