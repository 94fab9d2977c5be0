-- One row per line and text that its signs show.
-- Nullable: none

select distinct
    line_id,
    destinations.id,
    front_text
from pattern_stops
join patterns on patterns.id = pattern_id
join destinations on destinations.id = destination_id
order by all
