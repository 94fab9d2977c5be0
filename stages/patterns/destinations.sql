-- One row per sign that a pattern shows, and per airport that such a sign names as a via.
-- A sign is NeTEx's DestinationDisplay. At BOO, the flight BOO-RET-LKN shows LKN via RET.
-- pattern_stops has the id of the sign at each call, and flight_routes has each pattern's airports in order.

with shown as (
    select distinct
        destination_id as id,
        airports[-1] as iata,
        airports[position + 1:-2] as vias
    from target.pattern_stops
    join target.flight_routes using (pattern_id)
    where destination_id is not null
),

-- NeTEx names a via by referring to another sign, so each via needs a sign of its own.
signs as (
    select
        id,
        iata,
        vias
    from shown

    union

    select
        concat(codespace, ':DestinationDisplay:', via) as id,
        via as iata,
        [] as vias
    from shown, unnest(vias) as named (via)
    cross join target.flight_dataset
)

select
    id,
    short_name as front_text,
    [concat(codespace, ':DestinationDisplay:', via) for via in vias] as via_ids
from signs
join source.airports using (iata)
cross join target.flight_dataset
