-- One row per route. A route that names no known agency gets the feed's first agency.
-- Of two rows with one route_id, the first counts. gtfs_route_types gives the NeTEx mode and submode for ranges of
-- route types, such as 700 to 799 for buses. The narrowest range that holds the route's type counts.
-- The column `gtfs` keeps its id and type for a GTFS export. target.filled makes JSON of the fields that are not null.

with routes as (
    select
        * replace (
            coalesce(
                if(agency_id in (select agency_id from source.gtfs_agency), agency_id, null),
                (
                    select arg_min(coalesce(agency_id, 'agency'), row_number)
                    from source.gtfs_agency
                )
            ) as agency_id
        ),
        target.gtfs_number(route_type, 0, 9999)::integer as type
    from source.gtfs_routes
)

select distinct on (route_id)
    route_id as id,
    concat('routes.txt, data row ', row_number) as place,
    coalesce(route_long_name, route_short_name) as name,
    route_short_name as public_code,
    mode,
    submode,
    route_color as colour,
    route_text_color as text_colour,
    agency_id as operator_id,
    agency_id as authority_id,
    route_desc as description,
    route_url as url,
    target.filled({route_id: route_id, route_type: type::varchar}) as gtfs
from routes
left join source.gtfs_route_types on type between first_type and last_type
where route_id is not null
order by
    route_id,
    row_number,
    last_type - first_type
