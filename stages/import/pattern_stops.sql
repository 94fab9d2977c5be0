-- One row per call of a pattern, as the Nordic profile wants it: nobody alights at the first stop or boards at the last,
-- and a sign is named at the first stop and where it changes. Without one, the sign shows the last stop.

with examples as (
    select pattern_id, min(journey_key) as journey_key from target.kept_journeys group by all
),

calls as (
    select
        pattern_id,
        imported_calls.*,
        position = count(*) over whole as is_last,
        coalesce(
            last_value(sign ignore nulls) over (partition by pattern_id order by position),
            [arg_max(coalesce(imported_stops.name, stop_id), position) over whole]
        ) as shown
    from examples
    join target.imported_calls using (journey_key)
    join target.imported_stops on imported_stops.id = stop_id
    window whole as (partition by pattern_id)
)

select
    pattern_id,
    position,
    target.nordic_id(codespace, 'ScheduledStopPoint', stop_id) as stop_id,
    can_board and not is_last as can_board,
    can_alight and position > 1 as can_alight,
    request_method,
    case
        when not is_last and shown is distinct from lag(shown) over (partition by pattern_id order by position)
        then target.sign_id(codespace, shown)
    end as destination_id
from calls, target.dataset
order by pattern_id, position
