-- One row per airport of the airports table that the timetable has no flight at, with the same columns as stops.sql. An
-- unplanned flight may call there, so it has a departure board too. An airport that moves has a row for each such site.
-- Nullable: quayId, platformCode, sourceStop, lineId

with sites as (
    select
        iata as site,
        iata,
        name,
        quay,
        latitude,
        longitude
    from source.airports
    anti join source.airport_periods using (iata)
    where iata not in (select code from stops)

    union

    select
        site,
        iata,
        name,
        quay,
        latitude,
        longitude
    from source.airport_periods
    where site not in (select split_part(id, ':', -1) from stops)
)

select
    concat(codespace, ':ScheduledStopPoint:', site) as stopId,
    quay as quayId,
    iata as code,
    name,
    null::varchar as platformCode,
    null::varchar as sourceStop,
    site as gtfsStop,
    latitude,
    longitude,
    stopId as stationId,
    name as stationName,
    null::varchar as lineId,
    []::varchar[] as lineCodes,
    []::varchar[] as towards
from sites, dataset
order by name, site
