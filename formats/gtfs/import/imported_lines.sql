-- One row per route. One that names no agency has the feed's first.

with routes as (
    select
        * replace (coalesce(agency_id, (select arg_min(coalesce(agency_id, 'agency'), row_number) from source.gtfs_agency)) as agency_id),
        target.gtfs_number(coalesce(route_type, ''), 'routes.txt route_type', row_number, 0, 9999) as type
    from source.gtfs_routes
)

select distinct on (route_id)
    route_id as id,
    coalesce(route_long_name, route_short_name) as name,
    route_short_name as public_code,
    mode,
    submode,
    route_color as colour,
    route_text_color as text_colour,
    agency_id as operator_id,
    agency_id as authority_id
from routes
left join source.gtfs_route_types on type between first_type and last_type
order by route_id, last_type - first_type
