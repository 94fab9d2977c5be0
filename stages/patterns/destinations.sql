-- One row per sign that a pattern shows, and per airport that such a sign names as a via.

with shown as (
    select distinct
        destination_id as id,
        airports[-1] as iata,
        airports[position + 1:-2] as vias
    from target.pattern_stops
    join target.flight_routes using (pattern_id)
    where destination_id is not null
),

signs as (
    select
        id,
        iata,
        vias
    from shown

    union

    select
        concat('AVI:DestinationDisplay:', via),
        via,
        []
    from shown, unnest(vias) as named (via)
)

select
    id,
    short_name as front_text,
    [concat('AVI:DestinationDisplay:', via) for via in vias] as via_ids
from signs
join source.airports using (iata)
