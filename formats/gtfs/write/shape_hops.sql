-- One row per hop of a pattern from the first that is drawn to the last.
-- A shape goes straight across those between that are not.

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
