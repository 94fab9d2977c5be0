-- One row per point of a link, with its place (from 1) and the metres from the link's start.
-- A link is the way from one stop to the next. One that is not drawn (has no `points`) goes straight between them.
-- Runs after: none

with paths as (
    select
        links.id as link_id,
        coalesce(points, [[here.latitude, here.longitude], [there.latitude, there.longitude]]) as path
    from links
    join stops as here on here.id = from_stop_id
    join stops as there on there.id = to_stop_id
),

points as (
    select
        link_id,
        unnest(path) as point,
        generate_subscripts(path, 1) as place
    from paths
),

steps as (
    select
        link_id,
        place,
        point[1] as latitude,
        point[2] as longitude,
        metres_between(lag(point[1]) over along, lag(point[2]) over along, point[1], point[2]) as metres
    from points
    window along as (partition by link_id order by place)
)

select
    link_id,
    place,
    latitude,
    longitude,
    coalesce(sum(metres) over (partition by link_id order by place), 0) as metres
from steps
