-- One row per stop of the journeys without passing times. A journey's own run or wait time outranks its pattern's for
-- its TimeDemandType, then that type's, and then the pattern's for any.
-- It leaves the first stop at its departure, whatever it waits there.

with timings as (
    select
        timing_id,
        row_id,
        stops_row_id,
        demand_type_id
    from (
        select min(row_id) as row_id
        from target.journey_sources
        where timing_id is not null
        group by timing_id
    )
    join target.journey_sources using (row_id)
    join source.netex_journeys using (row_id)
),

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
    left join (select distinct on (id) * from source.netex_links order by id, rowid) on id = link_id
),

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
        ]) as subject
    from
        points,
        unnest([
            concat('journey ', row_id),
            concat('pattern ', stops_row_id, ' ', demand_type_id),
            concat('type ', demand_type_id),
            concat('pattern ', stops_row_id, ' ')
        ]) with ordinality as owners (owner, rank)
),

found as (
    select
        timing_id,
        place,
        arg_min(seconds, (rank, seconds)) filter (not starts_with(subject, 'wait ')) as run,
        arg_min(seconds, (rank, seconds)) filter (starts_with(subject, 'wait ')) as own_wait
    from wanted
    join durations using (owner, subject)
    group by all
),

hops as (
    select
        timing_id,
        place,
        position,
        run,
        if(place = 1 or next_point_id is null, 0, coalesce(own_wait, wait, 0)) as waits
    from points
    left join found using (timing_id, place)
),

summed as (
    select
        timing_id,
        position,
        if(bool_or(run is null) over before, null, coalesce(sum(waits + run) over before, 0)) as arrival,
        arrival + waits as departure
    from hops
    window before as (partition by timing_id order by place rows between unbounded preceding and 1 preceding)
)

from summed
where position is not null
