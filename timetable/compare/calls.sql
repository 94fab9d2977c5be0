-- One row per call of each pattern of one side, with what a traveller may do and reads there. The last stop shows no sign.

with vias as (
    select sign.id, string_agg(via.front_text, ', ' order by place) as vias
    from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, place)
    join destinations as via on via.id = via_id
    group by all
),

calls as (
    select *, position = max(position) over (partition by pattern_id) as is_last
    from pattern_stops
    join pattern_signs using (pattern_id, position)
)

select
    getvariable('side'),
    pattern_id,
    position,
    short_id,
    json_object(
        'boarding', if(can_board, 'open', 'closed'),
        'alighting', if(can_alight, 'open', 'closed'),
        'request', request_method,
        'sign', front_text,
        'vias', compared('vias', vias)
    )
from calls
join memory.short_ids on short_ids.id = stop_id
left join destinations on destinations.id = if(is_last, null, shown_id)
left join vias on vias.id = destinations.id
