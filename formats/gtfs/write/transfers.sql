-- One row per transfer; more where its quay is several stops, or its line several routes.
-- One that GTFS input gave as both guaranteed and in the same vehicle is two again, of which the second names no stops.

with places as (
    select distinct
        quay_id as place_id,
        gtfs_id
    from stops
    join stop_ids using (id)

    union all

    select
        id,
        gtfs_id
    from stop_ids
    where id in (select stop_place_id from stops)
),

routes as (
    select distinct
        line_id,
        route_id
    from route_ids
)

select distinct
    if(is_second, null, here.gtfs_id) as from_stop_id,
    if(is_second, null, there.gtfs_id) as to_stop_id,
    case
        when is_both and not is_second then 1
        when kind = 'forbidden' then 3
        when kind = 'stay_seated' and feeder.trip_id is not null and onward.trip_id is not null then 4
        when kind = 'reboard' and feeder.trip_id is not null and onward.trip_id is not null then 5
        when is_guaranteed then 1
        when kind = 'minimum_time' then 2
        else 0
    end as transfer_type,
    minimum_seconds as min_transfer_time,
    from_route.route_id as from_route_id,
    to_route.route_id as to_route_id,
    feeder.trip_id as from_trip_id,
    onward.trip_id as to_trip_id
from transfers
join places as here on here.place_id = coalesce(from_quay_id, from_stop_place_id)
join places as there on there.place_id = coalesce(to_quay_id, to_stop_place_id)
left join routes as from_route on from_route.line_id = from_line_id
left join routes as to_route on to_route.line_id = to_line_id
left join trip_ids as feeder on feeder.journey_id = from_journey_id
left join trip_ids as onward on onward.journey_id = to_journey_id
cross join lateral (
    select
        coalesce(
            is_guaranteed and kind in ('stay_seated', 'reboard') and feeder.has_own_id and onward.has_own_id,
            false
        ) as is_both
)
join (
    values
        (false),
        (true)
) as parts (is_second)
    on is_both
    or not is_second
order by all
