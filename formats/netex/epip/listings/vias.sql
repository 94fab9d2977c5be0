-- One row per place that a sign names on the way, with its text.
-- Nullable: none

select
    sign.id,
    position,
    via.front_text as item
from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, position)
join destinations as via on via.id = via_id
