-- One row per leg that continues another of its flight, as RET-LKN continues BOO-RET if the layover is short enough.
-- At an airport, a flight's arrivals wait on a stack and each departure takes the top one, which is the latest.
-- So they pair off like brackets, where an arrival opens and a departure closes. A running sum gives the depth of each
-- bracket, and a departure continues the arrival just before it at the same depth.

-- Each leg lands at one airport, with the step 1, and leaves another, with the step -1.
with movements as (
    select
        airline,
        flight_number,
        suffix,
        leg_id,
        destination as airport,
        arrives_at as happens_at,
        1 as step,
        departs_at as other_time,
        origin as other_airport
    from target.legs

    union all

    select
        airline,
        flight_number,
        suffix,
        leg_id,
        origin,
        departs_at,
        -1,
        arrives_at,
        destination
    from target.legs
),

-- Most flights never leave an airport that they land at. Leaving those out only saves time.
stopovers as (
    select
        airline,
        flight_number,
        suffix,
        destination as airport
    from target.legs

    intersect

    select
        airline,
        flight_number,
        suffix,
        origin
    from target.legs
),

stacked as (
    select
        airline,
        flight_number,
        suffix,
        leg_id,
        airport,
        happens_at,
        step,
        row_number() over in_time as sequence_number,
        sum(step) over in_time + if(step = -1, 1, 0) as depth
    from movements
    semi join stopovers using (airline, flight_number, suffix, airport)
    window in_time as (
        partition by airline, flight_number, suffix, airport
        -- Of two legs that land together, the one that left first ends on top.
        order by happens_at, step desc, -step * epoch(other_time), if(step = 1, other_airport, '') desc, other_airport
        rows unbounded preceding
    )
),

paired as (
    select
        leg_id,
        step,
        lag(leg_id) over at_depth as previous_leg_id,
        epoch(happens_at - lag(happens_at) over at_depth) as layover
    from stacked
    window at_depth as (partition by airline, flight_number, suffix, airport, depth order by sequence_number)
)

select
    leg_id,
    previous_leg_id
from paired
where step = -1
    and layover < (select max_layover_seconds from target.chain_settings)
order by leg_id
