-- trips.txt: one row per trip. Every column of journeys can be read here.
-- trip_details has the journeys that are written as trips, with their ids in GTFS, their headsigns and their order.
-- Left out if empty: block_id, shape_id, wheelchair_accessible, bikes_allowed
-- Runs after: formats/gtfs/write/trip_details.sql

-- A block's id in GTFS is its private code, unless it has none or shares it. Then it is the NeTEx id.
with block_ids as (
    select
        id,
        unique_own_id(private_code, id) as gtfs_id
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
join journeys on journeys.id = journey_id
join patterns on patterns.id = trip_details.pattern_id
left join block_ids on block_ids.id = journeys.block_id
order by trip_number
