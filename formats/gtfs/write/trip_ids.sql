-- One row per journey, with its trip in GTFS. A journey gets back the trip_id that GTFS input gave it in two cases:
-- - It was an ordinary trip, and no other journey has that id.
-- - It is one run of a trip with frequencies, all the runs are still there, and they differ only in when they start.
--   Then only the first run is written, and frequencies.txt gives the others.
-- Any other journey goes by its NeTEx id.
-- A run is one departure of a trip, and the import made each a journey. `own_id` is the trip_id from GTFS input.
-- line_journeys is the journeys with their line_id. Journeys with one calendar_key have the same day types.
-- Runs after: formats/gtfs/write/route_ids.sql

with starts as not materialized (
    select
        journey_id as id,
        coalesce(departure, arrival) as start
    from passing_times
    where position = 1
),

-- For each run of frequencies, a hash of its times, counted from its start.
timings as (
    select
        journey_id as id,
        bit_xor(hash(position, if(position = 1, null, arrival - start), departure - start)) as timing
    from passing_times
    join starts on starts.id = journey_id
    where journey_id in (select id from line_journeys where (gtfs ->> 'frequency') is not null)
    group by all
),

runs as materialized (
    select
        id as journey_id,
        pattern_id,
        route_id,
        calendar_key,
        start,
        line_journeys.line_id,
        timing,
        gtfs ->> 'trip_id' as own_id,
        -- Its row of frequencies.txt, as [start_time, end_time, headway_secs, exact_times].
        [try_cast(part as integer) for part in string_split(gtfs ->> 'frequency', ' ')] as frequency
    from line_journeys
    join route_ids
        on route_ids.line_id = line_journeys.line_id
        and route_ids.mode is not distinct from line_journeys.mode
        and route_ids.submode is not distinct from line_journeys.submode
    join journey_calendars on journey_calendars.journey_id = id
    join starts using (id)
    left join timings using (id)
),

-- One row per trip_id and row of frequencies.txt. Its runs are alike if the least and the greatest hash are equal.
periods as (
    select
        own_id,
        count(*) as run_count,
        min(hash(pattern_id, calendar_key, timing)) as least_hash,
        max(hash(pattern_id, calendar_key, timing)) as greatest_hash,
        coalesce(
            run_count = ceil((frequency[2] - frequency[1]) / frequency[3])
                and run_count = count(distinct start)
                and max(start) - min(start) = (run_count - 1) * frequency[3],
            false
        ) as has_all_runs,
        frequency is null as is_ordinary
    from runs
    where own_id is not null
    group by own_id, frequency
),

kept_ids as (
    select
        own_id,
        bool_and(has_all_runs) and min(least_hash) = max(greatest_hash) as has_frequencies
    from periods
    group by all
    having (has_frequencies or (sum(run_count) = 1 and bool_and(is_ordinary)))
        and own_id not in (select journey_id from runs where own_id is null)
)

select
    journey_id,
    line_id,
    pattern_id,
    route_id,
    start,
    coalesce(kept_ids.own_id, journey_id) as trip_id,
    kept_ids.own_id is not null as has_own_id,
    if(has_frequencies, frequency, null) as frequency,
    has_frequencies is not true
        or journey_id = arg_min(journey_id, (start, journey_id)) over (partition by runs.own_id) as is_written
from runs
left join kept_ids on kept_ids.own_id = runs.own_id
