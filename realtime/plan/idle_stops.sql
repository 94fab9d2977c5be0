-- One row per stop of the input that no journey calls at, with the same columns as stops.sql. The timetable leaves such
-- a stop out, but a source may move a call to it, or add one there.
-- `stop_quays` has each stop of the input with the ids that it would have in the timetable.
-- Nullable: quayId, code, platformCode, sourceStop, latitude, longitude, lineId
-- Runs after: timetable/views.sql

select
    placed.stop_id as stopId,
    placed.quay_id as quayId,
    stop.code,
    coalesce(placed.name, stop.id) as name,
    stop.platform_code as platformCode,
    coalesce(stop.source_id, stop.id) as sourceStop,
    coalesce(stop.gtfs ->> 'stop_id', if(is_national(quayId), quayId, local_part(stopId))) as gtfsStop,
    stop.latitude,
    stop.longitude,
    coalesce(placed.stop_place_id, stopId) as stationId,
    coalesce(placed.stop_place_name, placed.name, stop.id) as stationName,
    null::varchar as lineId,
    []::varchar[] as lineCodes,
    []::varchar[] as towards
from stop_quays as placed
join imported_stops as stop using (id)
where placed.stop_id not in (select id from stops)
order by stopId
