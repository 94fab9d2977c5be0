-- One row per stop of the timetable, with what tells it from another of the same name: the lines that call there, and
-- the signs that travellers who board there see. `lineId` is any one of those lines.
-- `placed_stops` is the stops with their stations, `stop_ids` has their ids in the GTFS that we write, and
-- `pattern_signs` has the destination that the vehicle shows at each stop of a pattern.
-- Nullable: quayId, code, platformCode, sourceStop, latitude, longitude, lineId
-- Runs after: timetable/views.sql, formats/gtfs/write/stop_ids.sql

with calls as (
    select
        stop_id,
        min(line_id) as line_id,
        list_sort(
            list(distinct coalesce(lines.public_code, lines.name)) filter (lines.mode is distinct from 'air')
        ) as line_codes,
        list_sort(list(distinct front_text) filter (can_board and front_text is not null)) as towards
    from pattern_stops
    join pattern_signs using (pattern_id, position)
    join patterns on patterns.id = pattern_id
    join lines on lines.id = line_id
    left join destinations on destinations.id = shown_id
    group by all
)

select
    id as stopId,
    quay_id as quayId,
    code,
    name,
    platform_code as platformCode,
    source_id as sourceStop,
    gtfs_id as gtfsStop,
    latitude,
    longitude,
    station_id as stationId,
    coalesce(stop_place_name, name) as stationName,
    line_id as lineId,
    coalesce(line_codes, []) as lineCodes,
    coalesce(towards, []) as towards
from placed_stops
join stop_ids using (id)
left join calls on stop_id = id
order by name, id
