-- One row per destination sign that a pattern shows, and per place that such a sign names as a via.
-- A sign is a list of texts: the destination, and then its vias. sign_id makes its id from those texts.
-- imported_calls has the calls of the input's journeys, and stop_quays has its stops.

-- A pattern shows a sign that the input gives, or else the name of a stop.
with possible as (
    select distinct sign
    from target.imported_calls

    union

    select [coalesce(name, id)]
    from target.stop_quays
),

shown as (
    select sign
    from possible, target.dataset
    where target.sign_id(codespace, sign) in (select destination_id from target.pattern_stops)
),

with_vias as (
    select sign
    from shown

    union

    select [unnest(sign[2:])]
    from shown
)

select distinct on (id)
    target.sign_id(codespace, sign) as id,
    sign[1] as front_text,
    [target.sign_id(codespace, [via]) for via in sign[2:]] as via_ids
from with_vias, target.dataset
order by id, sign
