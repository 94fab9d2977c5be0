-- One row per point of a shape: the links of its pattern, one after another.

with hops as materialized (
    select
        shape_id,
        position,
        link_id,
        starts_anew,
        distance
    from (
        select
            shape_id,
            min(pattern_id) as pattern_id
        from trip_details
        where shape_id is not null
        group by all
    )
    join pattern_calls using (pattern_id)
),

firsts as materialized (
    select
        *,
        coalesce(
            sum(points) over (partition by shape_id order by position rows between unbounded preceding and 1 preceding),
            0
        ) as points_before
    from (
        select
            hops.*,
            last_place - if(starts_anew, 0, 1) as points
        from hops
        join (
            select
                link_id,
                max(place) as last_place
            from link_points
            group by all
        ) using (link_id)
    )
)

select
    shape_id,
    gtfs_degrees(latitude) as shape_pt_lat,
    gtfs_degrees(longitude) as shape_pt_lon,
    (points_before + place - if(starts_anew, 0, 1))::integer as shape_pt_sequence,
    round(distance + metres, 2) as shape_dist_traveled
from firsts
join link_points using (link_id)
where starts_anew
    or place > 1
order by shape_id, shape_pt_sequence
