-- One row per dated flight, with its stops and its times counted from the first departure.
-- For example, `stops` is [BOO, RET, LKN] and `timing` is [0, 1500, 2400, 3900]: each take-off and landing, in seconds.
-- Such a flight is called a chain, and its id is that of its first leg, which is the one without a row in leg_links.
-- chain_legs gives each leg's chain and its position there, from 1.

-- Most chains have one leg, so only the later legs of the others are gathered into lists.
with onward_legs as (
    select
        chain_id,
        position,
        leg.destination as stop,
        [
            date_diff('second', first_leg.departs_at, leg.departs_at),
            date_diff('second', first_leg.departs_at, leg.arrives_at)
        ] as times
    from target.chain_legs
    join target.legs as leg using (leg_id)
    join target.legs as first_leg on first_leg.leg_id = chain_id
    where position > 1
),

onward as (
    select
        chain_id as leg_id,
        list_sort(list(struct_pack(position, stop, times))) as later_legs
    from onward_legs
    group by all
)

select
    leg_id as chain_id,
    airline,
    flight_number,
    suffix,
    departs_at,
    [origin, destination] || coalesce([leg.stop for leg in later_legs], []) as stops,
    [0, date_diff('second', departs_at, arrives_at)]
        || coalesce(flatten([leg.times for leg in later_legs]), []) as timing
from target.legs
anti join target.leg_links using (leg_id)
left join onward using (leg_id)
order by chain_id
