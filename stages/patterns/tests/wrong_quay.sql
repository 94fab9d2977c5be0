-- No call at an airport that moves has the quay of another date.
-- Nullable: none

-- Only the user's own SQL can cause this, by making one stop for each airport and ignoring `sites`.
-- chain_sites has the site that each call should have. A route without `sites` serves all chains with its airports.
with calls as (
    select distinct
        pattern_id,
        position,
        chain_sites.sites[position] as site,
        quay_id
    from target.chain_sites
    join target.chains using (chain_id)
    join target.flight_routes as routes
        on routes.airline = chains.airline
        and routes.airports = chains.stops
        and coalesce(routes.sites, chain_sites.sites) = chain_sites.sites
    join target.pattern_stops using (pattern_id)
    join target.stops on stops.id = stop_id
)

select distinct
    own.iata as subject,
    concat(
        own.iata, ' moves, and flights that call at ', own.quay, ' would get ', other.quay, '. Your own ',
        'flight_routes.sql, stops.sql and pattern_stops.sql must use `sites`, as rutefly''s do.'
    ) as message
from calls
join source.airport_periods as own using (site)
join source.airport_periods as other
    on other.iata = own.iata
    and other.quay = calls.quay_id
    and other.quay != own.quay
order by subject, message
