-- One row per call of each path that the timetable's journeys take and that is not yet among the `kept_paths`.
-- `timetable_calls` has the calls of the days that are being planned, each with the id of its journey's path.
-- Runs after: observations.plan as timetable_calls, path_rows as kept_paths

with new as (
    select
        path_id,
        min(journey_id) as journey_id
    from timetable_calls
    anti join kept_paths using (path_id)
    where path_id is not null
    group by path_id
)

select
    path_id,
    position,
    [latitude, longitude] as point,
    points
from new
join target.journeys on journeys.id = journey_id
join target.pattern_stops using (pattern_id)
join target.stops on stops.id = stop_id
left join target.links on links.id = link_id
order by path_id, position
