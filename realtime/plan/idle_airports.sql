-- One row per airport of the airports table that the timetable has no flight at, with the same columns as stops.sql. An
-- unplanned flight may call there, so it has a departure board too.
-- Nullable: quayId, platformCode, sourceStop, lineId

select
    concat(codespace, ':ScheduledStopPoint:', iata) as stopId,
    quay as quayId,
    iata as code,
    name,
    null::varchar as platformCode,
    null::varchar as sourceStop,
    iata as gtfsStop,
    stopId as stationId,
    name as stationName,
    null::varchar as lineId,
    []::varchar[] as lineCodes,
    []::varchar[] as towards
from source.airports, dataset
where iata not in (select code from stops)
