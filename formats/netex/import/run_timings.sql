-- One row per stop of the journeys that have no passing times, with its times added up from run times and wait times.
-- The times count from 0 at the first departure. Journeys with one timing_id have the same, so they share these rows.
-- A run time is how long it takes from one point to the next. journey_sources gives journeys one timing_id if they have
-- the same pattern (stops_row_id) and TimeDemandType, and no such times of their own.

with first_journeys as (
    select min(row_id) as row_id
    from target.journey_sources
    where timing_id is not null
    group by timing_id
),

timings as (
    select
        timing_id,
        row_id,
        stops_row_id,
        demand_type_id
    from first_journeys
    join target.journey_sources using (row_id)
    join source.netex_journeys using (row_id)
),

-- The stops and timing points of each timing, in the order of `place`. Only a stop has a `position`.
points as materialized (
    select
        timings.*,
        id,
        position,
        stop_point_id,
        timing_link_id,
        wait,
        coalesce(point_position, position) as place,
        lead(stop_point_id) over (partition by timing_id order by place) as next_point_id
    from timings
    join source.netex_pattern_stops on pattern_row_id = stops_row_id
),

links as (
    select distinct on (id) * from source.netex_links order by id, rowid
),

-- Each run time and wait time, under two texts: its owner, such as 'journey 7', and its subject, such as 'link L1' or
-- 'wait S1'.
durations as materialized (
    select
        case
            when journey_row_id is not null then concat('journey ', journey_row_id)
            when pattern_row_id is not null then concat('pattern ', pattern_row_id, ' ', demand_type_id)
            else concat('type ', demand_type_id)
        end as owner,
        -- A pattern need not name its links, and then they are known by their ends.
        unnest(
            if(link_id is null, ['wait ' || point_id], ['link ' || link_id, 'from ' || from_id || ' to ' || to_id])
        ) as subject,
        seconds
    from source.netex_durations
    left join links on id = link_id
    where seconds is not null
),

-- The owners and subjects to look up for each point. The owner with the lowest rank wins: the journey itself, then its
-- pattern for its TimeDemandType, then that type, and last the pattern for any type.
wanted as (
    select
        timing_id,
        place,
        owner,
        rank,
        unnest([
            coalesce('link ' || timing_link_id, 'from ' || stop_point_id || ' to ' || next_point_id),
            'wait ' || stop_point_id,
            'wait ' || id
        ]) as subject,
        unnest([false, false, true]) as is_of_visit
    from
        points,
        unnest([
            concat('journey ', row_id),
            concat('pattern ', stops_row_id, ' ', demand_type_id),
            concat('type ', demand_type_id),
            concat('pattern ', stops_row_id, ' ')
        ]) with ordinality as owners (owner, rank)
),

-- The run time from each point to the next, and the wait time at it.
found as (
    select
        timing_id,
        place,
        arg_min(seconds, (rank, seconds)) filter (not starts_with(subject, 'wait ')) as run_time,
        -- On a loop, the wait at one of the two visits outranks that at the stop.
        arg_min(seconds, (rank, not is_of_visit, seconds)) filter (starts_with(subject, 'wait ')) as found_wait
    from wanted
    join durations using (owner, subject)
    group by all
),

-- A wait at the first point or the last does not count: a journey leaves at its departure time.
hops as (
    select
        timing_id,
        place,
        position,
        run_time,
        if(place = 1 or next_point_id is null, 0, coalesce(found_wait, wait, 0)) as wait_time
    from points
    left join found using (timing_id, place)
),

-- After a link without a run time, no time is known.
summed as (
    select
        timing_id,
        position,
        if(
            bool_or(run_time is null) over earlier_points,
            null,
            coalesce(sum(wait_time + run_time) over earlier_points, 0)
        ) as arrival,
        arrival + wait_time as departure
    from hops
    window earlier_points as (partition by timing_id order by place rows between unbounded preceding and 1 preceding)
)

from summed
where position is not null
