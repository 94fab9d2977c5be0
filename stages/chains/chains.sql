-- One row per dated flight, with its stops and its times counted from the first departure.

with hops as (
    select
        chain_id,
        position,
        leg.destination,
        concat(date_diff('second', first_leg.departs_at, leg.departs_at), '-', date_diff('second', first_leg.departs_at, leg.arrives_at)) as timing
    from target.chain_legs
    join target.legs as leg using (leg_id)
    join target.legs as first_leg on first_leg.leg_id = chain_id
),

joined as (
    select
        chain_id,
        string_agg(destination, '-' order by position) as onward_stops,
        string_agg(timing, '-' order by position) as timing
    from hops
    group by all
)

select chain_id, airline, flight_number, suffix, departs_at, concat(origin, '-', onward_stops) as stops, timing
from joined
join target.legs on leg_id = chain_id
order by chain_id
