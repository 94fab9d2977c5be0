-- One row per journey, with its trip in GTFS. It has the id that GTFS input gave it if it is no run of frequencies and
-- no other has that, or if those that have are all the runs of its frequencies, alike in all else:
-- then only the first is written.

with journeys as materialized (
    select
        id as journey_id,
        pattern_id,
        route_id,
        calendar_key,
        departure as start,
        line_journeys.line_id,
        timing,
        gtfs ->> 'trip_id' as own_id,
        [try_cast(part as integer) for part in string_split(gtfs ->> 'frequency', ' ')] as frequency
    from line_journeys
    join route_ids
        on route_ids.line_id = line_journeys.line_id
        and route_ids.mode is not distinct from line_journeys.mode
        and route_ids.submode is not distinct from line_journeys.submode
    join journey_calendars on journey_calendars.journey_id = id
    join (
        select
            journey_id as id,
            coalesce(departure, arrival) as departure
        from passing_times
        where position = 1
    ) using (id)
    left join (
        select
            journey_id as id,
            bit_xor(hash(position, if(position = 1, null, arrival - leaves), departure - leaves)) as timing
        from passing_times
        join (
            select
                journey_id,
                coalesce(departure, arrival) as leaves
            from passing_times
            where position = 1
        ) using (journey_id)
        where journey_id in (select id from line_journeys where (gtfs ->> 'frequency') is not null)
        group by all
    ) using (id)
),

periods as (
    select
        own_id,
        count(*) as runs,
        min(hash(pattern_id, calendar_key, timing)) as least_kind,
        max(hash(pattern_id, calendar_key, timing)) as most_kind,
        coalesce(
            runs = ceil((frequency[2] - frequency[1]) / frequency[3])
                and runs = count(distinct start)
                and max(start) - min(start) = (runs - 1) * frequency[3],
            false
        ) as is_whole,
        frequency is null as is_single
    from journeys
    where own_id is not null
    group by own_id, frequency
),

trips as (
    select
        own_id,
        bool_and(is_whole) and min(least_kind) = max(most_kind) as has_frequencies
    from periods
    group by all
    having (has_frequencies or (sum(runs) = 1 and bool_and(is_single)))
        and own_id not in (select journey_id from journeys where own_id is null)
)

select
    journey_id,
    line_id,
    pattern_id,
    route_id,
    start,
    coalesce(trips.own_id, journey_id) as trip_id,
    trips.own_id is not null as has_own_id,
    if(has_frequencies, frequency, null) as frequency,
    has_frequencies is not true
        or journey_id = arg_min(journey_id, (start, journey_id)) over (partition by journeys.own_id) as is_written
from journeys
left join trips on trips.own_id = journeys.own_id
