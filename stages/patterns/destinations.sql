-- One row per sign that a pattern shows, and per airport that such a sign names as a via.

with shown as (
    select distinct
        destination_id as id,
        string_split(replace(split_part(destination_id, ':', 3), '-via', ''), '-') as codes
    from target.pattern_stops
    where destination_id is not null
),

signs as (
    select id, codes[1] as iata, codes[2:] as vias from shown
    union
    select concat('AVI:DestinationDisplay:', via), via, [] from shown, unnest(codes[2:]) as named (via)
)

select id, short_name as front_text, [concat('AVI:DestinationDisplay:', via) for via in vias] as via_ids
from signs
join source.airports using (iata)
