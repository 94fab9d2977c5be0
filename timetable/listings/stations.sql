-- One row per station that is not left to the national register, with the modes of the journeys that call there.
-- placed_stops has each stop with its station: its stop place, or else a made-up one. A stop is left to the register,
-- and is not `is_describable`, if it has one of the register's quays and no position.
-- `stations_of` gathers stops into stations, separately for each `group_id`. Here there is only one group.
-- Nullable: target.stops, target.stop_places
-- Runs after: timetable/views.sql, timetable/stations.sql

with pattern_modes as (
    select distinct
        patterns.id as pattern_id,
        coalesce(journeys.mode, lines.mode) as mode
    from patterns
    join lines on lines.id = line_id
    left join journeys on pattern_id = patterns.id
),

stop_modes as (
    select
        stop_id as id,
        list(distinct mode) as modes
    from pattern_stops
    join pattern_modes using (pattern_id)
    group by all
),

described_stops as (
    select
        placed_stops.*,
        '' as group_id,
        modes
    from placed_stops
    join stop_modes using (id)
    where is_describable
)

select * exclude (group_id, first_stop_id)
from stations_of(described_stops)
order by first_stop_id
