-- One row per call of a pattern, as stop_times.txt has it.
-- A pattern is a sequence of stops that journeys share, so these values are worked out once for all of its trips.
-- A link is the way from one stop to the next. link_points has its points, and shape_hops has the links that make up
-- each pattern's shape. pattern_signs gives the destination that is shown at each call, as `shown_id`.
-- Runs after: formats/gtfs/write/macros.sql, formats/gtfs/write/stop_ids.sql
-- Runs after: formats/gtfs/write/shape_hops.sql, formats/gtfs/write/link_points.sql

with lengths as (
    select
        link_id,
        round(max(metres), 2) as length,
        arg_min([latitude, longitude], place) as first_point,
        arg_max([latitude, longitude], place) as last_point
    from link_points
    group by all
),

-- Each call with the link that leads on from it, if that is part of the pattern's shape.
calls as (
    select
        *,
        lead(first_point) over along as next_point,
        -- Whether the link starts elsewhere than where the link before it ended.
        first_point is distinct from lag(last_point) over along as starts_anew,
        coalesce(link_id, lag(link_id) over along) is not null as is_on_shape
    from (select * exclude (link_id) from pattern_stops)
    left join shape_hops using (pattern_id, position)
    join pattern_signs using (pattern_id, position)
    left join lengths using (link_id)
    window along as (partition by pattern_id order by position)
),

-- A link may end short of where the next starts. GTFS asks that the distance grows, so it grows by 2 cm or more.
measured_calls as (
    select
        *,
        coalesce(round(metres_between(last_point[1], last_point[2], next_point[1], next_point[2]), 2), 0) as gap,
        if(link_id is null, null, greatest(length + gap, 0.02)) as metres_to_next
    from calls
)

select
    pattern_id,
    position,
    gtfs_id as stop_id,
    link_id,
    starts_anew,
    front_text as sign,
    position = max(position) over whole as is_last,
    arg_max(stops.name, position) over whole as last_stop_name,
    if(can_board, request_type(coalesce(boarding_request, request_method)), 1) as pickup_type,
    if(can_alight, request_type(coalesce(alighting_request, request_method)), 1) as drop_off_type,
    if(is_on_shape, round(coalesce(sum(metres_to_next) over earlier, 0), 2), null) as shape_dist_traveled
from measured_calls
join stop_ids on stop_ids.id = measured_calls.stop_id
join stops on stops.id = measured_calls.stop_id
left join destinations on destinations.id = shown_id
window
    whole as (partition by pattern_id),
    earlier as (partition by pattern_id order by position rows between unbounded preceding and 1 preceding)
