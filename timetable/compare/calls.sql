-- Describes one of the two timetables that `diff` compares. $side says which: 'old' or 'new'.
-- Stores one row per call of each pattern, with what a traveller may do and reads there, as the JSON `details`.
-- A call's stop is given by its `short_id`, by which the two sides' stops are matched.
-- In the step `call_fields`, each column but `call` is a field. A column of pattern_stops that is not named here comes
-- along with `*`, and so is compared as it is, under its own name.
-- Runs after: timetable/compare/side.sql, timetable/compare/notice_texts.sql

insert into memory.calls by name
with vias as (
    select
        sign.id,
        string_agg(via.front_text, ', ' order by place) as vias
    from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, place)
    join destinations as via on via.id = via_id
    group by all
),

paths as (
    select
        id as link_id,
        len(points) || ' points (' || md5(points::varchar)[1:6] || ')' as path
    from links
),

-- A store that gained a column later has it last. This gives both sides' columns the order of the old side's.
in_column_order as (
    (from old.pattern_stops limit 0)
    union all by name
    from pattern_stops
),

calls as (
    select
        *,
        position = max(position) over (partition by pattern_id) as is_last,
        if(can_board, coalesce(boarding_request, request_method, 'noneRequired'), null) as to_board,
        if(can_alight, coalesce(alighting_request, request_method, 'noneRequired'), null) as to_alight
    from in_column_order
    -- This adds `shown_id`: the destination that the vehicle's sign shows at the call.
    join pattern_signs using (pattern_id, position)
),

call_fields as (
    select
        {pattern_id: pattern_id, position: position, stop: short_id} as call,
        if(can_board, 'open', 'closed') as boarding,
        if(can_alight, 'open', 'closed') as alighting,
        if(
            to_board != to_alight,
            concat(to_board, ' to board, ', to_alight, ' to alight'),
            nullif(coalesce(to_board, to_alight), 'noneRequired')
        ) as request,
        front_text as sign,
        vias,
        path,
        notices,
        calls.* exclude (
            pattern_id, position, stop_id, can_board, can_alight, request_method, destination_id, boarding_request,
            alighting_request, link_id, notice_ids, shown_id, is_last, to_board, to_alight
        )
    from calls
    join side_short_ids on side_short_ids.id = stop_id
    -- The last stop shows no sign.
    left join destinations on destinations.id = if(is_last, null, shown_id)
    left join vias on vias.id = destinations.id
    left join paths using (link_id)
    left join notice_texts using (notice_ids)
)

select
    $side as side,
    call.*,
    to_json(struct_pack(*columns(lambda field: field != 'call' and is_compared('call', field)))) as details
from call_fields
