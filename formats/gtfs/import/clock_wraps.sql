-- One row per stop time that is written as on the clock after midnight, such as 00:10 after 23:55 in place of 24:10.
-- A time that goes back by more than 12 hours is taken for that. If 12 hours or more would then lie between two times
-- of the trip, nothing is shifted, and the trip is later left out because its times run backwards.
-- Each shift is the seconds to add to that time: 0 or 86400. `row_number` is the row of stop_times.txt.

-- Few trips span 12 hours of the clock, and only those need a closer look.
with suspects as (
    select trip_id
    from (
        select
            trip_id,
            try_cast(split_part(arrival_time, ':', 1) as integer) as arrival_hour,
            try_cast(split_part(departure_time, ':', 1) as integer) as departure_hour
        from source.gtfs_stop_times
    )
    group by all
    having max(greatest(arrival_hour, departure_hour)) - min(least(arrival_hour, departure_hour)) >= 12
),

-- One row per arrival and per departure, in seconds. `part` is 1 for the arrival, and 2 for the departure.
times as (
    select
        trip_id,
        row_number,
        try_cast(stop_sequence as double) as sequence,
        unnest([1, 2]) as part,
        unnest([target.gtfs_time(arrival_time), target.gtfs_time(departure_time)]) as time
    from source.gtfs_stop_times
    semi join suspects using (trip_id)
),

drops as (
    select
        *,
        lag(time) over (partition by trip_id order by sequence, part) - time > 43200 as is_drop
    from times
    where time is not null
),

shifted as (
    select
        *,
        if(time < 86400 and bool_or(is_drop) over (partition by trip_id order by sequence, part), 86400, 0) as shift
    from drops
),

plausible as (
    from (
        select
            *,
            time + shift - lag(time + shift) over (partition by trip_id order by sequence, part) as gap
        from shifted
    )
    qualify bool_and(gap between 0 and 43199) over (partition by trip_id)
)

select
    row_number,
    trip_id,
    coalesce(max(shift) filter (part = 1), 0) as arrival_shift,
    coalesce(max(shift) filter (part = 2), 0) as departure_shift
from plausible
where shift > 0
group by row_number, trip_id
