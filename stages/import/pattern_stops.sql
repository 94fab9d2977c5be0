-- One row per call of a pattern, in the form that the Nordic profile wants:
-- - Nobody alights at the first stop, or boards at the last.
-- - A sign is named at the first stop and wherever it changes. Where the input gives no sign, it shows the last stop.
-- - If any hop of the pattern is drawn, every hop has a link.
-- A sign is the destination that the vehicle shows, as a list with its vias. The input's is null where it does not
-- change, and empty to show the last stop again. A hop, from one call to the next, is drawn if imported_paths gives it
-- points in imported_links. stop_quays has each stop's id in the input (`id`) and in the timetable (`stop_id`).

-- All journeys of a pattern have the same calls, so the first stands for them all.
with examples as (
    select
        pattern_id,
        journey_key,
        path_id
    from (
        select
            pattern_id,
            min(journey_key) as journey_key
        from target.kept_journeys
        group by all
    )
    join target.imported_journeys using (journey_key)
),

calls as (
    select
        pattern_id,
        imported_calls.* replace (stop_quays.stop_id as stop_id),
        position = count(*) over whole as is_last,
        coalesce(
            nullif(last_value(sign ignore nulls) over in_order, []),
            [arg_max(coalesce(stop_quays.name, stop_quays.id), position) over whole]
        ) as shown,
        lead(stop_quays.stop_id) over in_order as next_stop_id,
        drawing,
        count(drawing) over whole > 0 as is_drawn
    from examples
    join target.imported_calls using (journey_key)
    join target.stop_quays on stop_quays.id = imported_calls.stop_id
    left join target.imported_paths using (path_id, position)
    left join (
        select
            id as link_id,
            md5(points::varchar) as drawing
        from target.imported_links
    ) using (link_id)
    window
        whole as (partition by pattern_id),
        in_order as (partition by pattern_id order by position)
)

select
    pattern_id,
    position,
    stop_id,
    can_board and not is_last as can_board,
    can_alight and position > 1 as can_alight,
    request_method,
    boarding_request,
    alighting_request,
    case
        when not is_last and shown is distinct from lag(shown) over (partition by pattern_id order by position)
            then target.sign_id(codespace, shown)
    end as destination_id,
    if(
        is_drawn and not is_last,
        concat(codespace, ':ServiceLink:', md5(concat_ws(' ', stop_id, next_stop_id, drawing))[1:16]),
        null
    ) as link_id,
    target.object_ids(codespace, 'Notice', notice_ids) as notice_ids
from calls, target.dataset
order by pattern_id, position
