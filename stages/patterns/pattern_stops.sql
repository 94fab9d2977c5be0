-- One row per call of a pattern. The sign at each shows the last stop, via those still to come.
-- For example, the destination sign of BOO-RET-LKN is LKN-via-RET at BOO, and LKN at RET.
-- flight_routes has each pattern's airports in order, and its sites, which differ from them if an airport has moved.

with calls as (
    select
        pattern_id,
        airports,
        site,
        position,
        airports[position + 1:-2] as vias
    from target.flight_routes, unnest(coalesce(sites, airports)) with ordinality as call (site, position)
)

select
    pattern_id,
    position,
    concat(codespace, ':ScheduledStopPoint:', site) as stop_id,
    position < len(airports) as can_board,
    position > 1 as can_alight,
    case
        when position = len(airports) then null
        when len(vias) = 0 then concat(codespace, ':DestinationDisplay:', airports[-1])
        else concat(codespace, ':DestinationDisplay:', airports[-1], '-via-', array_to_string(vias, '-'))
    end as destination_id
from calls
cross join target.flight_dataset
