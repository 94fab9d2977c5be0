-- One row per stop, with how many dated journeys travellers can board there. Its path is its longitude and latitude.
-- `routes` has one row per pattern, with the number of dated journeys that follow it.
-- Nullable: target.stops, path[]
-- Runs after: timetable/routes.sql

with boardings as (
    select
        stop_id as id,
        sum(dated_journeys) as departures
    from pattern_stops
    join routes on routes.id = pattern_id
    where can_board
    group by all
)

select
    id,
    name,
    code,
    quay_id,
    stop_place_name,
    platform_code,
    coalesce(departures, 0) as departures,
    [longitude, latitude] as path
from stops
left join boardings using (id)
order by id
