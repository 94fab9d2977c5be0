-- routes.txt: one row per line and route type. A rail line with a replacement bus, for example, is two routes.
-- route_ids has the id and the type of each route, and agency_ids has each operator's id in GTFS.
-- Left out if empty: route_desc, route_url
-- Runs after: formats/gtfs/write/macros.sql, formats/gtfs/write/route_ids.sql

select
    route_id,
    agency_id,
    public_code as route_short_name,
    nullif(name, public_code) as route_long_name,
    route_type,
    colour as route_color,
    text_colour as route_text_color,
    description as route_desc,
    gtfs_url(url) as route_url
from (
    select distinct
        line_id,
        route_id,
        route_type
    from route_ids
)
join lines on lines.id = line_id
join agency_ids on agency_ids.id = operator_id
order by line_id, route_id
