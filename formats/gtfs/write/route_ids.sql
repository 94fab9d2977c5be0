-- One row per line and mode that its journeys have, with its route in GTFS. A journey of the line's own mode has no
-- mode here. A route has one type, so a rail line with a replacement bus becomes two routes. The line's main type keeps
-- the line's id, and any other gets its type added, as in R10-714.
-- route_types has the GTFS type of each mode and submode. An `own_` value is one that GTFS input gave the line.
-- Runs after: formats/gtfs/write/macros.sql, formats/gtfs/write/route_types.sql

with named_lines as (
    select
        id as line_id,
        mode,
        submode,
        -- A type that nobody has defined stops OpenTripPlanner's build. Of the types without a mode, these are defined.
        if(
            mode != 'unknown' or try_cast(gtfs ->> 'route_type' as integer) between 1600 and 1799,
            gtfs ->> 'route_type',
            null
        ) as own_type,
        unique_own_id(gtfs ->> 'route_id', id) as line_route_id
    from lines
),

journey_modes as (
    select
        line_id,
        mode,
        submode,
        count(*) as journeys
    from line_journeys
    group by all
),

typed_modes as (
    select
        line_id,
        line_route_id,
        journey.mode,
        journey.submode,
        journeys,
        coalesce(if(journey.mode is null, try_cast(own_type as integer), null), route_types.route_type) as route_type,
        coalesce(journey.mode, line.mode) = line.mode
            and (journey.submode = 'railReplacementBus') is not true as is_line_mode
    from journey_modes as journey
    join named_lines as line using (line_id)
    join route_types
        on route_types.mode = coalesce(journey.mode, line.mode)
        and route_types.submode is not distinct from if(journey.mode is null, line.submode, journey.submode)
),

-- The main type is one of the line's own mode if there is any. Next, that of the journeys without a mode of their own
-- wins, and then the one with most journeys.
with_main_type as (
    select
        *,
        arg_max(route_type, (is_line_mode, mode is null, journeys, route_type)) over (partition by line_id) as main_type
    from typed_modes
)

select
    line_id,
    mode,
    submode,
    route_type,
    if(route_type = main_type, line_route_id, concat(line_route_id, '-', route_type)) as route_id
from with_main_type
