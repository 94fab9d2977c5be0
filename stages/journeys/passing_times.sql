-- One row per call of a journey. Times are elapsed seconds added to the start, so no clock change moves them.

-- `moments` has each take-off and landing in turn. So the first call has no arrival, and the last no departure.
with variants as (
    select distinct
        journey_id,
        start,
        timing as moments
    from target.chain_journeys
    join target.chains using (chain_id)
)

select
    journey_id,
    position,
    start + moments[2 * position - 2] as arrival,
    start + moments[2 * position - 1] as departure
from variants, generate_series(1, len(moments) // 2 + 1) as call (position)
order by journey_id, position
