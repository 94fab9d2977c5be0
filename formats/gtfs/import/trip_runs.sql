-- One row per run of a trip. A trip with frequencies leaves at each headway, up to but not at the end time.
-- If that is never, it keeps one row without a start, so that it is counted as left out.

with periods as (
    select
        trip_id,
        target.gtfs_time(coalesce(start_time, ''), 'frequencies.txt start_time', row_number) as opens,
        target.gtfs_time(coalesce(end_time, ''), 'frequencies.txt end_time', row_number) as closes,
        target.gtfs_number(coalesce(headway_secs, ''), 'frequencies.txt headway_secs', row_number, 1, 86400)::integer as headway
    from source.gtfs_frequencies
),

size as (
    select sum(greatest(0, closes - opens) / headway) as calls
    from periods
    join source.gtfs_stop_times using (trip_id)
),

starts as (
    select distinct trip_id, unnest(range(opens, closes, headway)) as start
    from periods, size
    where if(calls > 1e8, error('The frequencies give more than the limit of 100 million stop times.'), true)
)

select row_number * 10000000::bigint + coalesce(start, 0) as journey_key, trip_id, start
from source.gtfs_trips
left join starts using (trip_id)
