-- One row per leg that takes off before an earlier leg of its flight has landed.
-- A leg is one take-off and landing. Both legs are still published, and the run warns of them.

-- If any two legs of a flight overlap, so do two that follow each other. That is quick to find, and is rare.
with overlapping_flights as (
    select
        airline,
        flight_number,
        suffix
    from target.legs
    qualify departs_at < lag(arrives_at) over (partition by airline, flight_number, suffix order by departs_at)
),

in_order as (
    select
        leg_id,
        departs_at,
        max(arrives_at) over earlier as last_landing,
        arg_max(leg_id, arrives_at) over earlier as other_leg_id
    from target.legs
    semi join overlapping_flights using (airline, flight_number, suffix)
    window earlier as (
        partition by airline, flight_number, suffix
        order by departs_at, arrives_at, leg_id
        rows between unbounded preceding and 1 preceding
    )
)

select
    leg_id,
    other_leg_id
from in_order
where departs_at < last_landing
order by leg_id
