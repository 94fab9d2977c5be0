-- One row per line and destination that its vehicles show, for the DestinationDisplays in the line's EPIP file.
-- Nullable: none

select distinct
    line_id,
    destinations.id,
    front_text
from pattern_stops
join patterns on patterns.id = pattern_id
join destinations on destinations.id = destination_id
order by all
