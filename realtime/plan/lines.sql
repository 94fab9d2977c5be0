-- One row per line of the timetable, with each id that a source may have for it.
-- `sourceLine` is its id in the GTFS or NeTEx input, and `gtfsRoute` is its route_id in the GTFS that we write.
-- Nullable: lineCode, sourceLine
-- Runs after: timetable/views.sql, formats/gtfs/write/route_types.sql, formats/gtfs/write/route_ids.sql

select
    lines.id as lineId,
    lines.name as lineName,
    public_code as lineCode,
    operator_id as operatorId,
    operators.name as operator,
    mode,
    (select min(route_id) from route_ids where line_id = lines.id) as gtfsRoute,
    source_id as sourceLine,
    network_id as networkId
from lines
join operators on operators.id = operator_id
order by lineId
