-- One row per trip.

with block_ids as (
    select
        id,
        if(
            private_code is not null and count(*) over (partition by coalesce(private_code, id)) = 1,
            private_code,
            id
        ) as gtfs_id
    from blocks
)

select
    route_id,
    service_id,
    trip_id,
    headsign as trip_headsign,
    public_code as trip_short_name,
    case
        when direction in ('outbound', 'clockwise') then 0
        when direction in ('inbound', 'anticlockwise') then 1
    end as direction_id,
    block_ids.gtfs_id as block_id,
    shape_id,
    gtfs_wheelchair(wheelchair_access) as wheelchair_accessible,
    gtfs ->> 'bikes_allowed' as bikes_allowed
from trip_details
join patterns on patterns.id = pattern_id
left join block_ids on block_ids.id = trip_details.block_id
order by trip_number
