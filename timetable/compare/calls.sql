-- One row per call of each pattern of one side, with what a traveller may do and reads there.
-- The last stop shows no sign.

with vias as (
    select
        sign.id,
        string_agg(via.front_text, ', ' order by place) as vias
    from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, place)
    join destinations as via on via.id = via_id
    group by all
),

calls as (
    select
        *,
        position = max(position) over (partition by pattern_id) as is_last,
        if(can_board, coalesce(boarding_request, request_method, 'noneRequired'), null) as to_board,
        if(can_alight, coalesce(alighting_request, request_method, 'noneRequired'), null) as to_alight
    from pattern_stops
    join pattern_signs using (pattern_id, position)
)

select
    getvariable('side'),
    pattern_id,
    position,
    short_id,
    json_object(
        'boarding',
        if(can_board, 'open', 'closed'),
        'alighting',
        if(can_alight, 'open', 'closed'),
        'request',
        if(
            to_board != to_alight,
            concat(to_board, ' to board, ', to_alight, ' to alight'),
            nullif(coalesce(to_board, to_alight), 'noneRequired')
        ),
        'sign',
        front_text,
        'vias',
        compared('vias', vias),
        'path',
        compared('path', path),
        'notices',
        compared('notices', notices)
    )
from calls
join memory.short_ids on short_ids.id = stop_id
left join destinations on destinations.id = if(is_last, null, shown_id)
left join vias on vias.id = destinations.id
left join (
    select
        id as link_id,
        len(points) || ' points (' || md5(points::varchar)[1:6] || ')' as path
    from links
) using (link_id)
left join notice_texts using (notice_ids)
