-- One row per line and route type that its journeys have. The line's own kind of journey keeps its id, and any other is
-- a route apart, as a replacement bus is from its rail line.
-- The id is the one that GTFS input gave the line, unless two had that.

with own_ids as (
    select
        id as line_id,
        mode,
        submode,
        gtfs ->> 'route_type' as own_type,
        gtfs ->> 'route_id' as own_id,
        if(own_id is not null and count(*) over (partition by coalesce(own_id, id)) = 1, own_id, id) as line_route_id
    from lines
),

kinds as (
    select
        line_id,
        line_route_id,
        journeys.mode,
        journeys.submode,
        journeys,
        coalesce(if(journeys.mode is null, try_cast(own_type as integer), null), types.route_type) as route_type,
        coalesce(journeys.mode, own_ids.mode) = own_ids.mode
            and (journeys.submode = 'railReplacementBus') is not true as is_own_mode
    from (
        select
            line_id,
            mode,
            submode,
            count(*) as journeys
        from line_journeys
        group by all
    ) as journeys
    join own_ids using (line_id)
    join route_types as types
        on types.mode = coalesce(journeys.mode, own_ids.mode)
        and types.submode is not distinct from if(journeys.mode is null, own_ids.submode, journeys.submode)
)

select
    line_id,
    mode,
    submode,
    route_type,
    if(
        route_type = arg_max(route_type, (is_own_mode, mode is null, journeys, route_type)) over (partition by line_id),
        line_route_id,
        concat(line_route_id, '-', route_type)
    ) as route_id
from kinds
