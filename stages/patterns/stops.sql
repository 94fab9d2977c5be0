-- One row per airport that has a flight, or per site if the airport moves.
-- airports is the reference table, with each airport's quay and stop place in the stop register. For an airport that
-- has dates of validity, airport_periods has them instead. Its `site` is such as BOO, or BOO-9003 after a move.
-- flight_routes has the sequences of sites that are flown.

with sites as (
    select
        iata as site,
        iata,
        name,
        quay,
        stop_place,
        latitude,
        longitude
    from source.airports
    anti join source.airport_periods using (iata)

    union all

    (
        select distinct on (site)
            site,
            iata,
            name,
            quay,
            stop_place,
            latitude,
            longitude
        from source.airport_periods
        order by site, starts_at
    )
)

select
    concat(codespace, ':ScheduledStopPoint:', site) as id,
    iata as code,
    name,
    quay as quay_id,
    stop_place as stop_place_id,
    latitude,
    longitude
from sites
cross join target.flight_dataset
where site in (select unnest(coalesce(sites, airports)) from target.flight_routes)
