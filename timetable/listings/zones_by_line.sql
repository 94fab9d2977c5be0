-- One row per line and tariff zone of one of its stops.
-- Nullable: target.zones
-- Runs after: timetable/views.sql

with used as (
    select distinct
        line_id,
        unnest(zone_ids) as id
    from line_stops
    join stops on stops.id = stop_id
)

from zones
join used using (id)
order by line_id, id
