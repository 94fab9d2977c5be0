-- One row per kind of thing that was read from the feed, and yet has no place in the timetable.
-- The files and columns that are not read at all are counted by formats/gtfs/load.ts.

select
    'stop times of unknown trips' as what,
    count(*) as total
from source.gtfs_stop_times
anti join source.gtfs_trips using (trip_id)

union all

select
    'entrances, other nodes and stations without stops',
    count(*)
from source.gtfs_stops
where stop_id not in (
    select id
    from target.imported_stops

    union all

    select id
    from target.imported_stop_places
)

union all

select
    'zones of stations',
    count(zone_id)
from source.gtfs_stops
where stop_id in (select id from target.imported_stop_places)

union all

select
    'second rows of a stop, route, trip or agency',
    sum(repeats)
from (
    select count(*) - count(distinct stop_id) as repeats
    from source.gtfs_stops

    union all

    select count(*) - count(distinct route_id)
    from source.gtfs_routes

    union all

    select count(*) - count(distinct trip_id)
    from source.gtfs_trips

    union all

    select count(*) - count(distinct coalesce(agency_id, ''))
    from source.gtfs_agency
)

union all

-- trip_paths ties a trip to its shape, and trip_runs ties it to the journeys that were made from it.
select
    'shapes that no journey follows, or that cannot be read',
    count(distinct shape_id)
from source.gtfs_shapes
anti join (
    from target.trip_paths
    where trip_id in (
        select trip_id
        from target.trip_runs
        semi join target.kept_journeys using (journey_key)
    )
) using (shape_id)

union all

select
    'transfers that cannot be read',
    count(*) - (select count(*) from target.imported_transfers)
from source.gtfs_transfers

union all

-- These values are codes from 0 to `highest_code`. gtfs_number gives null for a text that is no number in that range.
select
    'directions, and wheelchair and bicycle values, that cannot be read',
    count(*)
from (
    select
        wheelchair_boarding as text,
        2 as highest_code
    from source.gtfs_stops

    union all

    select
        unnest([wheelchair_accessible, bikes_allowed, direction_id]),
        unnest([2, 2, 1])
    from source.gtfs_trips
)
where text is not null
    and target.gtfs_number(text, 0, highest_code) is null

union all

select
    'services without trips',
    count(service_id)
from (
    select service_id
    from source.gtfs_calendar

    union

    select service_id
    from source.gtfs_calendar_dates
)
anti join source.gtfs_trips using (service_id)

union all

-- A timetable has one language, so an agency that has another loses it.
select
    'languages of later agencies',
    count(*)
from source.gtfs_agency, target.imported_dataset
where lower(agency_lang) is distinct from language
    and agency_lang is not null

union all

-- trip_runs has the `start` of each departure that frequencies.txt gives. A row of that file gave none if its trip has
-- no departure at its start_time. Only trips that got departures from other rows are counted here.
select
    'frequencies that give no departure',
    count(*)
from source.gtfs_frequencies as period
anti join target.trip_runs
    on trip_runs.trip_id = period.trip_id
    and start = target.gtfs_time(start_time)
where period.trip_id in (select trip_id from target.trip_runs where start is not null)
