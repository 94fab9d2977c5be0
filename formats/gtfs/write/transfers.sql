-- One row per transfer, or more if its quay is several stops or its line is several routes.
-- GTFS needs two rows for a transfer that is both guaranteed and in the same vehicle. If it came from GTFS input, it
-- is two rows again: the first for the guarantee, and the second, which names no stops, for the vehicle.
-- stop_ids, route_ids and trip_ids give the ids in GTFS. A trip `has_own_id` if it has got back its id from GTFS input.
-- `feeder` is the trip that travellers leave, and `onward` the one that they board.
-- Left out if empty: from_route_id, to_route_id, from_trip_id, to_trip_id
-- Runs after: formats/gtfs/write/stop_ids.sql, formats/gtfs/write/trip_ids.sql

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

-- Each place with the stops that stand for it. For an end that names a journey, they are those that it calls at.
ends as (
    select
        place_id,
        null as journey_id,
        gtfs_id
    from places

    union

    select
        unnest([quay_id, stop_place_id]),
        journeys.id,
        gtfs_id
    from journeys
    join pattern_stops using (pattern_id)
    join stops on stops.id = stop_id
    join stop_ids on stop_ids.id = stop_id
    where journeys.id in (select unnest([from_journey_id, to_journey_id]) from transfers)
),

routes as (
    select distinct
        line_id,
        route_id
    from route_ids
)

select distinct
    if(is_second_row, null, here.gtfs_id) as from_stop_id,
    if(is_second_row, null, there.gtfs_id) as to_stop_id,
    case
        when needs_two_rows and not is_second_row then 1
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
join ends as here
    on here.place_id = coalesce(from_quay_id, from_stop_place_id)
    and here.journey_id is not distinct from from_journey_id
join ends as there
    on there.place_id = coalesce(to_quay_id, to_stop_place_id)
    and there.journey_id is not distinct from to_journey_id
left join routes as from_route on from_route.line_id = from_line_id
left join routes as to_route on to_route.line_id = to_line_id
left join trip_ids as feeder on feeder.journey_id = from_journey_id
left join trip_ids as onward on onward.journey_id = to_journey_id
cross join lateral (
    select
        coalesce(
            is_guaranteed and kind in ('stay_seated', 'reboard') and feeder.has_own_id and onward.has_own_id,
            false
        ) as needs_two_rows
)
join (
    values
        (false),
        (true)
) as parts (is_second_row)
    on needs_two_rows
    or not is_second_row
order by all
