-- One row per link, which is the way from one stop to the next in a pattern that has at least one hop drawn.
-- The link of a hop that is not drawn has no points.
-- A hop goes from one call to the next, and is drawn if the input gives its course on the map. A journey's `path_id`
-- leads to imported_paths, which names the drawing of each hop, and imported_links has each drawing's points.
-- kept_journeys has the input's journeys that are in the timetable.

with hops as (
    select
        pattern_id,
        position,
        link_id,
        stop_id,
        lead(stop_id) over (partition by pattern_id order by position) as next_stop_id
    from target.pattern_stops
),

-- All journeys of a pattern follow the same path, so the first stands for them all.
examples as (
    select
        pattern_id,
        path_id
    from (
        select
            pattern_id,
            min(journey_key) as journey_key
        from target.kept_journeys
        group by all
    )
    join target.imported_journeys using (journey_key)
),

links as (
    select
        hops.link_id as id,
        stop_id as from_stop_id,
        next_stop_id as to_stop_id,
        min(imported_paths.link_id) as drawn_id
    from hops
    join examples using (pattern_id)
    left join target.imported_paths using (path_id, position)
    where hops.link_id is not null
    group by all
)

select
    links.id,
    from_stop_id,
    to_stop_id,
    points
from links
left join target.imported_links on imported_links.id = drawn_id
