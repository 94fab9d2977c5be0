-- One row per trip, route or service whose dates, times or stops are in doubt, because a reference finds nothing.
-- A trip whose own route, service or stop is unknown needs no row, since the import of every format leaves it out.
-- unknown_references has each id that finds nothing, with the ids that it may have been meant for.

with changes as (
    from target.unknown_references where is_change
),

-- A trip has two stop times or more, so one that is alone with its trip_id belongs to another trip.
lone_stop_times as (
    select
        row_number as lone_row,
        trip_id as lone_id,
        try_cast(stop_sequence as double) as lone_sequence,
        unnest([-1, 1]) as step
    from source.gtfs_stop_times
    where trip_id is null
        or trip_id in (select id from changes where referrer = 'stop_times.trip_id' and total = 1)
),

-- The trips on the rows beside it, if its stop_sequence would follow or lead to theirs.
neighbours as (
    select
        trip_id,
        lone_row,
        lone_id,
        lone_sequence
    from lone_stop_times
    join source.gtfs_stop_times on row_number = lone_row + step
    where sign(try_cast(stop_sequence as double) - lone_sequence) = step
)

-- A stop time, a frequency or a row of a calendar may have been meant for an object with a similar id.
select
    if(referent = 'gtfs_trips', 'trip', 'service') as kind,
    unnest(similar_ids) as id,
    concat(referrer, ' has "', changes.id, '" (', place, '), which is not defined and may mean its ', kind) as detail
from changes

union all

select
    'trip',
    trip_id,
    concat(
        'stop_times.txt, data row ',
        lone_row,
        ' has the unknown trip_id "',
        lone_id,
        '", and may be one of its stops'
    )
from neighbours
where not exists (
    from source.gtfs_stop_times as own
    where own.trip_id = neighbours.trip_id
        and try_cast(own.stop_sequence as double) = lone_sequence
)

union all

-- A route's agency decides its time zone. In a feed with one agency, no other can be meant.
select
    'route',
    route_id,
    concat('routes.txt, data row ', row_number, ': agency.txt has no agency_id "', agency_id, '"')
from source.gtfs_routes
where agency_id in (select id from target.unknown_references where referent = 'gtfs_agency')
    and (select count(*) from source.gtfs_agency) > 1
