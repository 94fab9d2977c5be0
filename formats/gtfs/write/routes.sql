-- One row per line.

select
    id as route_id,
    operator_id as agency_id,
    public_code as route_short_name,
    nullif(name, public_code) as route_long_name,
    route_type,
    colour as route_color,
    text_colour as route_text_color
from lines
join route_types on route_types.mode = lines.mode and route_types.submode is not distinct from lines.submode
order by id
