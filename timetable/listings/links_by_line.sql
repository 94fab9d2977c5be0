-- One row per line and link that one of its patterns follows.
-- A link is the way from one stop to the next. `placed_links` adds the positions of its ends, as `start` and `finish`.
-- Nullable: target.links, start[], finish[]
-- Runs after: timetable/listings/macros.sql

with used as (
    select distinct
        line_id,
        link_id as id
    from pattern_stops
    join patterns on patterns.id = pattern_id
)

from placed_links()
join used using (id)
order by line_id, id
