-- One row per way between two stops that the map draws, with the lines that take it. It follows its link if that has
-- points, and is otherwise straight and the same in both directions. A point is a latitude and a longitude.
-- Nullable: colour
-- Runs after: none

with steps as (
    select
        line_id,
        if(links.points is null, null, link_id) as link_id,
        stop_id,
        lead(stop_id) over (partition by pattern_id order by position) as next_stop_id
    from pattern_stops
    join patterns on patterns.id = pattern_id
    left join links on links.id = link_id
),

hops as (
    select
        link_id,
        least(stop_id, next_stop_id) as one_stop_id,
        greatest(stop_id, next_stop_id) as other_stop_id,
        list(distinct line_id) as line_ids,
        min(colour) as colour
    from steps
    join lines on lines.id = line_id
    where next_stop_id is not null
    group by all
),

drawn as (
    select
        line_ids,
        colour,
        coalesce(links.points, [[one.latitude, one.longitude], [other.latitude, other.longitude]]) as points
    from hops
    join stops as one on one.id = one_stop_id
    join stops as other on other.id = other_stop_id
    left join links on links.id = link_id
    where links.points is not null
        or (one.latitude is not null and other.latitude is not null)
)

-- Five decimals are about a metre.
select
    line_ids as lineIds,
    colour,
    [[round(point[1], 5), round(point[2], 5)] for point in points] as points
from drawn
