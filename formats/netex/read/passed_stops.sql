-- Gives a time to each stop that a journey only passes. NeTEx needs none where nobody may board or alight, and a
-- journey may have no TimetabledPassingTime for such a stop at all. The timetable needs a time for each call.
-- `row_id` numbers the journeys and patterns, whose ids may repeat. Times are in seconds.
-- Runs after: none

-- One row per stop or timing point of each journey that passes a stop. `served` numbers the stops that it serves.
create or replace temp table journey_points as
with stop_points as (
    select distinct on (id) * from source.netex_stop_points order by id, rowid
),

points as (
    select
        pattern_row_id,
        stops.id,
        position,
        coalesce(point_position, position) as place,
        position is not null
            and not coalesce(stops.can_board, stop_points.can_board, true)
            and not coalesce(stops.can_alight, stop_points.can_alight, true) as is_passed
    from source.netex_pattern_stops as stops
    left join stop_points on stop_points.id = stop_point_id
),

with_passed as (
    select
        *,
        position is not null and not is_passed as is_served,
        if(is_served, count(*) filter (is_served) over (partition by pattern_row_id order by place), null) as served,
        count(*) filter (is_served) over whole as served_stops,
        count(position) over whole as stops,
        count(*) over whole as points,
        count(distinct id) over whole = count(*) over whole as has_own_ids
    from points
    where pattern_row_id in (select pattern_row_id from points where is_passed)
    window whole as (partition by pattern_row_id)
),

patterns as (
    select
        id as pattern_id,
        arg_min(row_id, (-coalesce(version, 0), row_id)) as named_row_id
    from source.netex_patterns
    group by all
)

select
    row_id as journey_row_id,
    with_passed.*
from source.netex_journeys
left join patterns using (pattern_id)
join with_passed on pattern_row_id = coalesce(calls_row_id, named_row_id);

-- One row per point of those journeys that has a passing time or is passed, in the journeys whose times all find their
-- point. A time finds it by id, or else by counting the stops, all the points, or the stops that are served.
create or replace temp table placed_times as
with times as (
    select
        *,
        rowid as time_row,
        count(*) over (partition by journey_row_id) as total
    from source.netex_passing_times
    where journey_row_id in (select journey_row_id from journey_points)
),

patterns as (
    select distinct
        journey_row_id,
        served_stops,
        stops,
        points,
        has_own_ids
    from journey_points
),

keyed_times as (
    select
        *,
        case
            when has_own_ids and pattern_stop_id is not null then 'id ' || pattern_stop_id
            when total = stops then 'stop ' || position
            when total = points then 'point ' || position
            when total = served_stops then 'served ' || position
        end as point_key
    from times
    join patterns using (journey_row_id)
),

keyed_points as (
    select
        journey_row_id,
        place,
        unnest(['id ' || id, 'stop ' || position, 'point ' || place, 'served ' || served]) as point_key
    from journey_points
),

found as (
    select
        journey_row_id,
        place,
        time_row,
        arrival,
        departure
    from keyed_times
    left join keyed_points using (journey_row_id, point_key)
    qualify count(distinct place) over (partition by journey_row_id) = total
)

select
    journey_row_id,
    id,
    time_row,
    row_number() over in_order as new_position,
    -- A passed stop gets the last time before it, or else the first time after it.
    if(
        is_passed and coalesce(arrival, departure) is null,
        coalesce(
            max(coalesce(departure, arrival)) over in_order,
            min(coalesce(arrival, departure)) over (partition by journey_row_id)
        ),
        departure
    ) as new_departure
from journey_points
left join found using (journey_row_id, place)
where journey_row_id in (select journey_row_id from found)
    and (is_passed or time_row is not null)
window in_order as (partition by journey_row_id order by place);

update source.netex_passing_times
set
    position = new_position,
    departure = new_departure
from placed_times
where netex_passing_times.rowid = time_row;

insert into source.netex_passing_times by name
select
    journey_row_id,
    id as pattern_stop_id,
    new_position as position,
    new_departure as departure
from placed_times
where time_row is null
