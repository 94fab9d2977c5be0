-- frequencies.txt: one row per period of a trip that came with frequencies in GTFS input.
-- trip_ids has a row for each departure of such a trip, with its `start` in seconds. Its `frequency` is the period in
-- the input, as [start_time, end_time, headway_secs, exact_times].
-- Runs after: formats/gtfs/write/trip_ids.sql

with periods as (
    select
        trip_id,
        min(start) as opens,
        opens + frequency[2] - frequency[1] as closes,
        frequency[3] as headway,
        frequency[4] as is_exact
    from trip_ids
    where frequency is not null
    group by trip_id, frequency
)

select
    trip_id,
    gtfs_clock(opens) as start_time,
    gtfs_clock(closes) as end_time,
    headway as headway_secs,
    is_exact as exact_times
from periods
order by trip_id, opens
