-- One row per call of a journey. Times are elapsed seconds added to the start, so no clock change moves them.
-- chains has each flight on each date, and its `timing` is such as [0, 1500, 2400, 3900] for two legs. chain_journeys
-- gives it its journey and its `start`: the first take-off, in seconds of the operating date.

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
