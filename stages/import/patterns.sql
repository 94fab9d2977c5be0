-- One row per pattern. If the input gives it no name, it is named after its first and last stops, as in Town-Port.
-- A pattern is a sequence of calls that journeys of a line share. kept_journeys gives each journey's pattern, and
-- imported_journeys has the name and the direction that the input gave it.

with ends as (
    select
        pattern_id,
        concat(arg_min(name, position), '-', arg_max(name, position)) as ends_name
    from target.pattern_stops
    join target.stops on stops.id = stop_id
    group by all
)

select
    pattern_id as id,
    kept.line_id,
    coalesce(min(pattern_name), ends_name) as name,
    if(direction in ('outbound', 'inbound', 'clockwise', 'anticlockwise'), direction, null) as direction
from target.kept_journeys as kept
join target.imported_journeys using (journey_key)
join ends using (pattern_id)
group by pattern_id, kept.line_id, ends_name, imported_journeys.direction
