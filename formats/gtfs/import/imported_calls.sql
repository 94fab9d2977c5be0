-- One row per stop time of each run of a trip. A stop time without times gets them from the timed ones around it.
-- A stop_headsign holds at its own stop alone, and the trip_headsign holds at all the others.
-- A run is one departure of a trip. An ordinary trip has one, and a trip in frequencies.txt has one per headway.
-- clock_wraps has the seconds to add to a time after midnight that is written as 00:10 in place of 24:10.

-- `start` is when a run from frequencies.txt leaves, and null for an ordinary trip. A run's key holds its trip's row.
with runs as (
    select
        journey_key,
        trip_runs.trip_id,
        row_number as trip_row,
        start,
        trip_headsign
    from target.trip_runs
    join source.gtfs_trips on row_number = target.gtfs_trip_row(journey_key)
),

-- From here on a trip goes by its row, which is sorted much faster than its id.
trips as (
    select distinct
        trip_id,
        trip_row
    from runs
),

parsed as not materialized (
    select
        trip_id,
        trip_row,
        target.gtfs_number(stop_sequence, 0, 4294967295) as source_sequence,
        try_cast(stop_sequence as double) as sequence,
        stop_id,
        stop_headsign,
        target.gtfs_time(arrival_time) + coalesce(arrival_shift, 0) as arrival,
        target.gtfs_time(departure_time) + coalesce(departure_shift, 0) as departure,
        target.gtfs_number(pickup_type, 0, 3)::tinyint as pickup,
        target.gtfs_number(drop_off_type, 0, 3)::tinyint as drop_off,
        try_cast(shape_dist_traveled as double) as distance
    from source.gtfs_stop_times
    left join target.clock_wraps using (trip_id, row_number)
    join trips using (trip_id)
),

numbered as (
    select
        * exclude (trip_id, sequence, distance),
        row_number() over whole as position,
        lag(stop_headsign is not null) over whole as follows_own_sign,
        first_value(coalesce(departure, arrival)) over whole as first_time
    from parsed
    window whole as (partition by trip_row order by sequence rows unbounded preceding)
),

-- The stop times of the few trips that lack some times.
with_gaps as (
    select
        *,
        row_number() over (partition by trip_row order by sequence) as position
    from parsed
    where trip_id in (
        select trip_id
        from source.gtfs_stop_times
        where arrival_time is null
            and departure_time is null
    )
),

-- For each of those, the nearest stop time before it and after it that has a time.
gaps as (
    select
        trip_row,
        position,
        distance,
        coalesce(arrival, departure) is null as is_untimed,
        last_value(
            if(
                is_untimed,
                null,
                {time: coalesce(departure, arrival), position: position, distance: distance}
            ) ignore nulls
        ) over behind as before,
        first_value(
            if(
                is_untimed,
                null,
                {time: coalesce(arrival, departure), position: position, distance: distance}
            ) ignore nulls
        ) over ahead as after
    from with_gaps
    window
        behind as (partition by trip_row order by position),
        ahead as (partition by trip_row order by position rows between current row and unbounded following)
),

-- The time is shared out by distance if all the stops in the gap have one that fits, and else evenly among them.
estimates as (
    select
        trip_row,
        position,
        round(
            before.time + (after.time - before.time) * if(
                bool_and(coalesce(before.distance < distance and distance < after.distance, false)) over (
                    partition by trip_row, before.position
                ),
                (distance - before.distance) / (after.distance - before.distance),
                (position - before.position) / (after.position - before.position)
            )
        )::integer as estimate
    from gaps
    where is_untimed
),

-- A run that frequencies give has the times of its trip, shifted so that it leaves at its own start.
run_calls as (
    select
        *,
        coalesce(start - first_time, 0) as shift
    from numbered
    join runs using (trip_row)
)

select
    journey_key,
    position,
    source_sequence,
    stop_id,
    -- A run that leaves just after midnight would otherwise arrive at its first stop before its day starts.
    if(position = 1 and arrival + shift < 0, null, coalesce(arrival, estimate) + shift) as arrival,
    departure + shift as departure,
    -- For both types, 0 is regular, 1 is none, 2 is to phone the agency, and 3 is to ask the driver.
    pickup is distinct from 1 as can_board,
    drop_off is distinct from 1 as can_alight,
    case
        when 2 in (pickup, drop_off) then 'phoneCall'
        when 3 in (pickup, drop_off) then 'handSignal'
    end as request_method,
    -- These two are null unless they differ from request_method.
    nullif(
        ['noneRequired', null, 'phoneCall', 'handSignal'][coalesce(pickup, 0) + 1],
        coalesce(request_method, 'noneRequired')
    ) as boarding_request,
    nullif(
        ['noneRequired', null, 'phoneCall', 'handSignal'][coalesce(drop_off, 0) + 1],
        coalesce(request_method, 'noneRequired')
    ) as alighting_request,
    case
        -- A sign is a list of the destination and then its vias. GTFS has no vias.
        when coalesce(stop_headsign, trip_headsign) is not null then [coalesce(stop_headsign, trip_headsign)]
        -- An empty sign ends the one before.
        when follows_own_sign then []
    end as sign
from run_calls
left join estimates using (trip_row, position)
