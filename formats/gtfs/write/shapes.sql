-- shapes.txt: one row per point of a shape. A shape is the links of a pattern, one after another, and a link is the way
-- from one stop to the next. trip_details gives each trip's shape and pattern, pattern_calls each call's link, and
-- link_points each link's points, with their `place` (from 1) and their `metres` from its start.
-- A link's first point is left out if the link before ended there. Otherwise the link `starts_anew`.
-- Runs after: formats/gtfs/write/trip_details.sql, formats/gtfs/write/pattern_calls.sql

with shape_patterns as (
    select
        shape_id,
        min(pattern_id) as pattern_id
    from trip_details
    where shape_id is not null
    group by all
),

hops as materialized (
    select
        shape_id,
        position,
        link_id,
        starts_anew,
        shape_dist_traveled as metres_before
    from shape_patterns
    join pattern_calls using (pattern_id)
),

link_sizes as (
    select
        link_id,
        max(place) as points
    from link_points
    group by all
),

counted_hops as materialized (
    select
        hops.*,
        coalesce(sum(points - if(starts_anew, 0, 1)) over earlier, 0) as points_before
    from hops
    join link_sizes using (link_id)
    window earlier as (partition by shape_id order by position rows between unbounded preceding and 1 preceding)
)

select
    shape_id,
    gtfs_degrees(latitude) as shape_pt_lat,
    gtfs_degrees(longitude) as shape_pt_lon,
    (points_before + place - if(starts_anew, 0, 1))::integer as shape_pt_sequence,
    round(metres_before + metres, 2) as shape_dist_traveled
from counted_hops
join link_points using (link_id)
where starts_anew
    or place > 1
order by shape_id, shape_pt_sequence
