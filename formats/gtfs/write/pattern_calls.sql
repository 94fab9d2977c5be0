-- One row per call of a pattern, as stop_times.txt has it. Its distance grows by at least a centimetre, as GTFS asks.

with lengths as (
    select
        link_id,
        round(max(metres), 2) as length,
        arg_min([latitude, longitude], place) as first_point,
        arg_max([latitude, longitude], place) as last_point
    from link_points
    group by all
),

calls as (
    select
        *,
        coalesce(
            round(
                metres_between(
                    last_point[1],
                    last_point[2],
                    lead(first_point[1]) over along,
                    lead(first_point[2]) over along
                ),
                2
            ),
            0
        ) as gap,
        first_point is distinct from lag(last_point) over along as starts_anew,
        coalesce(link_id, lag(link_id) over along) is not null as is_on_shape
    from (select * exclude (link_id) from pattern_stops)
    left join shape_hops using (pattern_id, position)
    join pattern_signs using (pattern_id, position)
    left join lengths using (link_id)
    window along as (partition by pattern_id order by position)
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
    if(
        is_on_shape,
        round(coalesce(sum(greatest(length + gap, 0.02)) filter (link_id is not null) over before, 0), 2),
        null
    ) as distance
from calls
join stop_ids on stop_ids.id = calls.stop_id
join stops on stops.id = calls.stop_id
left join destinations on destinations.id = shown_id
window
    whole as (partition by pattern_id),
    before as (partition by pattern_id order by position rows between unbounded preceding and 1 preceding)
