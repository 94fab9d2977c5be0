-- One row per pattern, with a list for each fact of its calls. A stop is given by its index, as in stops.sql.
-- Nullable: none

with numbered_stops as (
    select
        id as stop_id,
        (row_number() over (order by id) - 1)::integer as stop_index
    from target.stops
),

-- To sort each list is quicker than to build it in order.
patterns as (
    select
        pattern_id,
        list_sort(list({position: position, stop: stop_index, board: can_board, alight: can_alight})) as calls
    from target.pattern_stops
    join numbered_stops using (stop_id)
    group by all
)

select
    pattern_id as id,
    [call.stop for call in calls] as stop_indexes,
    [call.board for call in calls] as can_board,
    [call.alight for call in calls] as can_alight
from patterns
