-- One row per line and station that it calls at. The station has only the quays and the mode of that line.
-- placed_stops has each stop with its station: its stop place, or else a made-up one. `stations_of` gathers stops into
-- stations, separately for each `group_id`.
-- Nullable: target.stops, target.stop_places
-- Runs after: timetable/views.sql, timetable/stations.sql

with stops_of_lines as (
    select
        placed_stops.*,
        line_id as group_id,
        [mode] as modes
    from line_stops
    join placed_stops on placed_stops.id = stop_id
    join lines on lines.id = line_id
)

select
    * exclude (group_id, first_stop_id),
    group_id as line_id
from stations_of(stops_of_lines)
order by line_id, first_stop_id
