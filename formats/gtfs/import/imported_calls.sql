-- One row per stop time of each run. A stop without times gets them from its neighbours, by distance if that is given.

with parsed as (
    select
        trip_id,
        target.gtfs_number(coalesce(stop_sequence, ''), 'stop_times.txt stop_sequence', row_number, 0, 4294967295) as source_sequence,
        row_number() over (partition by trip_id order by try_cast(stop_sequence as double)) as position,
        stop_id,
        stop_headsign,
        target.gtfs_time(arrival_time, 'stop_times.txt arrival_time', row_number) as arrival,
        target.gtfs_time(departure_time, 'stop_times.txt departure_time', row_number) as departure,
        target.gtfs_number(pickup_type, 'stop_times.txt pickup_type', row_number, 0, 3) as pickup,
        target.gtfs_number(drop_off_type, 'stop_times.txt drop_off_type', row_number, 0, 3) as drop_off,
        try_cast(shape_dist_traveled as double) as distance
    from source.gtfs_stop_times
),

-- The timed stops on either side of each one that has no time.
gaps as (
    select
        trip_id,
        position,
        distance,
        coalesce(arrival, departure) is null as is_untimed,
        last_value(if(is_untimed, null, {time: coalesce(departure, arrival), position: position, distance: distance}) ignore nulls) over behind as before,
        first_value(if(is_untimed, null, {time: coalesce(arrival, departure), position: position, distance: distance}) ignore nulls) over ahead as after
    from parsed
    where trip_id in (select trip_id from source.gtfs_stop_times where arrival_time is null and departure_time is null)
    window
        behind as (partition by trip_id order by position),
        ahead as (partition by trip_id order by position rows between current row and unbounded following)
),

estimates as (
    select
        trip_id,
        position,
        round(before.time + (after.time - before.time) * if(
            bool_and(coalesce(before.distance < distance and distance < after.distance, false)) over (partition by trip_id, before.position),
            (distance - before.distance) / (after.distance - before.distance),
            (position - before.position) / (after.position - before.position)
        ))::integer as estimate
    from gaps
    where is_untimed
),

shifts as (
    select journey_key, trip_runs.trip_id, coalesce(start - coalesce(departure, arrival), 0) as shift, trip_headsign
    from target.trip_runs
    join source.gtfs_trips using (trip_id)
    join parsed on parsed.trip_id = trip_runs.trip_id and position = 1
)

select
    journey_key,
    position,
    source_sequence,
    stop_id,
    if(position = 1 and arrival + shift < 0, null, coalesce(arrival, estimate) + shift) as arrival,
    departure + shift as departure,
    pickup is distinct from 1 as can_board,
    drop_off is distinct from 1 as can_alight,
    case when 2 in (pickup, drop_off) then 'phoneCall' when 3 in (pickup, drop_off) then 'handSignal' end as request_method,
    if(coalesce(stop_headsign, trip_headsign) is null, null, [coalesce(stop_headsign, trip_headsign)]) as sign
from parsed
left join estimates using (trip_id, position)
join shifts using (trip_id)
