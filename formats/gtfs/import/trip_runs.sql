-- One row per run of a trip. A run is one departure, and becomes one journey. An ordinary trip has one run, without a
-- `start`. A trip with frequencies leaves at each headway, up to but not at the end time, and `start` is in seconds.
-- If its frequencies give no departure, it keeps one row without a start, so that it is counted as left out. So does a
-- trip in flawed_trips, which bad values rule out.
-- `frequency` is the run's period as text, such as '25200 32400 600 0': its start, end, headway and exact_times.

-- A period from 23:00 to 01:00 ends on the next day.
with written as (
    select
        trip_id,
        target.gtfs_time(start_time) as opens,
        target.gtfs_time(end_time) + if(opens - target.gtfs_time(end_time) > 43200, 86400, 0) as ends,
        target.gtfs_number(headway_secs, 1, 86400)::integer as headway,
        lead(opens) over (partition by trip_id order by opens) as next_opens,
        exact_times
    from source.gtfs_frequencies
    anti join target.flawed_trips using (trip_id)
),

-- If the last departure of a period is also the first of the next period, it is left to the next.
periods as (
    select
        *,
        if(
            next_opens > opens and next_opens = opens + (ends - 1 - opens) // headway * headway,
            next_opens,
            ends
        ) as closes,
        concat_ws(' ', opens, closes, headway, if(target.gtfs_number(exact_times, 1, 1) = 1, 1, 0)) as frequency
    from written
),

-- How many stop times the frequencies would give, so that an absurd number is refused before it is made.
size as (
    select sum(greatest(0, closes - opens) / headway) as calls
    from periods
    join source.gtfs_stop_times using (trip_id)
),

starts as (
    select
        trip_id,
        start,
        min(frequency) as frequency
    from (
        select
            trip_id,
            frequency,
            unnest(range(opens, closes, headway)) as start
        from periods, size
        where if(calls > 1e8, error('The frequencies give more than the limit of 100 million stop times.'), true)
    )
    group by all
)

select
    target.gtfs_journey_key(row_number, start) as journey_key,
    trip_id,
    start,
    frequency
from (
    select
        trip_id,
        min(row_number) as row_number
    from source.gtfs_trips
    group by all
)
left join starts using (trip_id)
