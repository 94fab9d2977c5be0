-- One row per journey, with the sign of its first stop.

with headsigns as (
    select pattern_id, front_text from pattern_stops join destinations on id = destination_id where position = 1
)

select
    line_id as route_id,
    service_id,
    journeys.id as trip_id,
    front_text as trip_headsign,
    public_code as trip_short_name,
    case when direction in ('outbound', 'clockwise') then 0 when direction in ('inbound', 'anticlockwise') then 1 end as direction_id
from journeys
join patterns on patterns.id = pattern_id
join journey_services on journey_id = journeys.id
left join headsigns using (pattern_id)
order by line_id, trip_id
