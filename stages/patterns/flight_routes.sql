-- One row per airline and sequence of sites, with the line that it belongs to.
-- Each row becomes a pattern. chains has each flight on each date, with its airports in `stops`.
-- A site is an airport's code, unless the airport has moved. chain_sites has the chains for which that may be so.

with routes as (
    select distinct
        airline,
        stops as airports,
        coalesce(sites, stops) as sites
    from target.chains
    left join target.chain_sites using (chain_id)
),

-- A line is named after its two end airports, whichever way they are flown.
-- The one with the higher hub rank comes first. At equal rank, the one whose code sorts first does.
ranked as (
    select
        routes.*,
        list_sort([
            {sort_key: -origin.hub_rank, iata: origin.iata},
            {sort_key: -destination.hub_rank, iata: destination.iata}
        ]) as ends
    from routes
    join source.airports as origin on origin.iata = routes.airports[1]
    join source.airports as destination on destination.iata = routes.airports[-1]
)

select
    airline,
    airports,
    sites,
    ends[1].iata as first_end,
    ends[2].iata as second_end,
    concat(codespace, ':JourneyPattern:', airline, '_', array_to_string(sites, '-')) as pattern_id,
    concat(codespace, ':Line:', airline, '_', first_end, '-', second_end) as line_id
from ranked
cross join target.flight_dataset
