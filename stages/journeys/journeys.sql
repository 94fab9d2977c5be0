-- One row per flight number, sequence of stops and set of times.
-- If two rows get one id, their hashes have collided, and the check of the table's key stops the run.
-- chains has each flight on each date, and chain_journeys gives it its journey's id and its local time of departure
-- (`start`). flight_routes has the pattern for each airline and sequence of sites. A site is an airport's code, or
-- such as BOO-9003 for one that has moved.

with variants as (
    select distinct
        journey_id,
        airline,
        flight_number,
        coalesce(sites, stops) as sites,
        start,
        timing
    from target.chain_journeys
    join target.chains using (chain_id)
    left join target.chain_sites using (chain_id)
)

select
    journey_id as id,
    pattern_id,
    concat(airline, flight_number, ' ', patterns.name) as name,
    concat(airline, flight_number) as public_code
from variants
join (
    select
        airline,
        coalesce(sites, airports) as sites,
        pattern_id
    from target.flight_routes
) using (airline, sites)
join target.patterns on patterns.id = pattern_id
order by id
