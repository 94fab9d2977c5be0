-- One row per hop (the way from one stop to the next) that is part of a pattern's shape. The shape runs from the first
-- hop whose link is drawn to the last. It goes straight across any hop between them that is not drawn.
-- A hop's link is drawn if the timetable has `points` for it.
-- Runs after: none

select
    pattern_id,
    position,
    link_id
from pattern_stops
join (
    select
        id as link_id,
        points is not null as is_drawn
    from links
) using (link_id)
window whole as (partition by pattern_id)
qualify position between min(position) filter (is_drawn) over whole and max(position) filter (is_drawn) over whole
