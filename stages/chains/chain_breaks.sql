-- One row per leg and reason why it starts or ends a chain, where a leg near it might have been joined to it.
-- Only `explain` reads this. It changes no chain, and only says why leg_links.sql did not link two legs.
-- A leg is one take-off and landing, and a chain is the legs of one flight joined end to end, such as BOO-RET-LKN.
-- leg_links has a row for each leg that continues another, which is its `previous_leg_id`.

with in_order as (
    select
        leg_id,
        departs_at,
        lag(arrives_at) over of_flight as last_arrival
    from target.legs
    window of_flight as (partition by airline, flight_number order by departs_at, arrives_at, leg_id)
),

-- The legs that start a chain soon after another of their flight number: within 12 hours, or twice the longest layover.
restarts as (
    select
        leg_id,
        max_layover_seconds,
        departs_at - to_seconds(greatest(12 * 3600, 2 * max_layover_seconds)) as since
    from in_order
    anti join target.leg_links using (leg_id)
    cross join target.chain_settings
    where last_arrival > since
),

-- Each of those is compared with the last leg that landed at its origin or, if none did, with the flight's last leg.
compared as (
    select distinct on (leg.leg_id)
        leg.leg_id,
        earlier.leg_id as other_leg_id,
        case
            when earlier.destination != leg.origin then 'other_airport'
            when earlier.suffix != leg.suffix then 'other_suffix'
            when leg.departs_at < earlier.arrives_at then 'overlap'
            when epoch(leg.departs_at - earlier.arrives_at) >= max_layover_seconds then 'long_layover'
            when earlier.leg_id in (select previous_leg_id from target.leg_links) then 'continued_by_other'
            else 'not_linked'
        end as reason
    from restarts
    join target.legs as leg using (leg_id)
    join target.legs as earlier
        on earlier.airline = leg.airline
        and earlier.flight_number = leg.flight_number
    where earlier.arrives_at > since
        and (earlier.departs_at, earlier.arrives_at, earlier.leg_id) < (leg.departs_at, leg.arrives_at, leg.leg_id)
    order by
        leg.leg_id,
        earlier.destination = leg.origin desc,
        earlier.departs_at desc,
        earlier.arrives_at desc,
        earlier.leg_id desc
),

unfollowed_legs as (
    from target.legs
    anti join target.leg_links on previous_leg_id = legs.leg_id
),

onward_legs as (
    from target.legs
    semi join target.leg_links using (leg_id)
),

-- A leg that ends its chain although a leg left soon after it, because that leg continues another arrival.
passed_over as (
    select
        leg.leg_id,
        arg_min(onward.leg_id, (onward.departs_at, onward.leg_id)) as other_leg_id,
        'lost_to_other_arrival' as reason
    from unfollowed_legs as leg
    join onward_legs as onward
        on onward.airline = leg.airline
        and onward.flight_number = leg.flight_number
        and onward.suffix = leg.suffix
        and onward.origin = leg.destination
    where onward.departs_at >= leg.arrives_at
        and epoch(onward.departs_at - leg.arrives_at) < (select max_layover_seconds from target.chain_settings)
    group by leg.leg_id
)

select *
from compared

union all

select *
from passed_over
order by leg_id, reason
