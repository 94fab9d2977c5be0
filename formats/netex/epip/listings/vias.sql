-- One row per via of a destination display: the sign "Bergen via Voss" has the via Voss.
-- The EPIP writer gets each display (`id`) with a list of its vias' texts (`item`), in the order of `position`.
-- Nullable: none

select
    sign.id,
    position,
    via.front_text as item
from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, position)
join destinations as via on via.id = via_id
