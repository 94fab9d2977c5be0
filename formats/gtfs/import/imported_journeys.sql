-- One row per run of a trip. A run is one departure of a trip. An ordinary trip has one, and a trip in frequencies.txt
-- has one per headway. Such a run has its `start` in its id: trip t at 07:30 is t-073000. An ordinary trip has no
-- `start`.
-- `fault` is the reason to leave the journey out, if there is one. flawed_trips gives that `reason` and its `detail`
-- for a trip with bad values. trip_paths ties a trip to its shape, and trip_signs has the headsigns that calls cannot
-- hold.

with route_zones as (
    select
        route_id,
        arg_min(agency_timezone, gtfs_agency.row_number) as agency_timezone
    from source.gtfs_routes
    join source.gtfs_agency using (agency_id)
    group by all
),

known_services as (
    select
        service_id,
        true as is_known
    from source.gtfs_calendar

    union

    select
        service_id,
        true
    from source.gtfs_calendar_dates
),

frequent_trips as (
    select distinct
        trip_id as frequent_id,
        true as has_frequencies
    from source.gtfs_frequencies
),

flexible_trips as (
    select distinct trip_id as flexible_id
    from source.gtfs_stop_times
    where coalesce(
        start_pickup_drop_off_window,
        end_pickup_drop_off_window,
        start_pickup_dropoff_window,
        location_id,
        location_group_id
    ) is not null
),

runs as (
    select
        *,
        if(start is null, null, min(journey_key) over (partition by trip_id)) as series_key,
        concat(trip_id, printf('-%02d%02d%02d', start // 3600, start // 60 % 60, start % 60)) as run_id
    from target.trip_runs
)

select
    journey_key,
    series_key,
    -- Another trip may happen to have the id that a run would get. target.told_apart then adds a suffix.
    if(
        start is not null and run_id in (select trip_id from source.gtfs_trips),
        target.told_apart(run_id, trip.trip_id),
        run_id
    ) as id,
    concat('trips.txt, data row ', row_number) as place,
    route_id as line_id,
    trip_short_name as public_code,
    case target.gtfs_number(direction_id, 0, 1)
        when 0 then 'outbound'
        when 1 then 'inbound'
    end as direction,
    service_id as calendar_id,
    case
        when trip.trip_id is null then 'no_id'
        when flexible_id is not null then 'flexible'
        when reason is not null then reason
        when start is null and has_frequencies then 'empty_frequency'
        when is_known is null then 'unknown_days'
    end as fault,
    if(fault = 'unknown_days', concat('No calendar has the service_id "', service_id, '"'), detail) as detail,
    target.zone_of(agency_timezone) as time_zone,
    path_id,
    block_id,
    block_id as block_code,
    target.gtfs_wheelchair(wheelchair_accessible) as wheelchair_access,
    -- What GTFS output needs in order to give this trip back as it came, as JSON without the null fields.
    target.filled({
        trip_id: trip.trip_id,
        service_id: service_id,
        shape_id: trip_paths.shape_id,
        bikes_allowed: target.gtfs_number(bikes_allowed, 1, 2)::integer::varchar,
        frequency: frequency,
        -- The timetable has the sign that is shown at each stop, and makes one up where there is none.
        trip_headsign: if(has_other_first_sign, trip_headsign, null),
        has_headsign: if(trip_headsign is null, 'false', null),
        -- NeTEx has no sign at the last stop.
        last_headsign: own_last_sign,
        has_last_headsign: if(lacks_last_sign, 'false', null)
    }) as gtfs
from runs
join source.gtfs_trips as trip on row_number = target.gtfs_trip_row(journey_key)
left join target.flawed_trips on flawed_trips.trip_id = trip.trip_id
left join target.trip_paths on trip_paths.trip_id = trip.trip_id
left join target.trip_signs on trip_signs.trip_id = trip.trip_id
left join frequent_trips on frequent_id = trip.trip_id
left join flexible_trips on flexible_id = trip.trip_id
left join known_services using (service_id)
left join route_zones using (route_id)
