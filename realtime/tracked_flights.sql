-- One row per flight on VATSIM that has one of some ids, with its track as a list of longitudes and latitudes.
-- The two numbers bound those flights' rows in the log, so that only a part of it is read.
-- `observations.tracks` has a row for each recorded position. The export to PostgreSQL sends `geom` as a line.
-- Runs after: realtime/views.sql

create or replace temp macro tracked_flights(ids, first_row, last_row) as table
with tracks as (
    select
        flight_id as id,
        list([longitude, latitude] order by number) as points
    from memory.observations.tracks
    where flight_id in (select unnest(ids))
        and number between first_row and last_row
    group by flight_id
)

select
    *,
    -- A line needs two points.
    if(len(points) = 1, points || points, points) as geom
from memory.observations.flights
left join tracks using (id)
where id in (select unnest(ids));
