-- One row per journey whose id is in $ids, with its dates and calls.
-- line_journeys is a view of the timetable's journeys, each with its line. A call's `time` is in seconds of the day.
-- Nullable: none
-- Runs after: timetable/views.sql

with wanted as (
    select
        id,
        line_id
    from line_journeys
    where id in (select unnest($ids::varchar[]))
),

calls as (
    select
        journey_id as id,
        list({stop: stops.name, time: coalesce(departure, arrival)} order by position) as calls
    from passing_times
    join journeys on journeys.id = journey_id
    join pattern_stops using (pattern_id, position)
    join stops on stops.id = stop_id
    where journey_id in (select id from wanted)
    group by all
),

dates as (
    select
        journey_id as id,
        list_sort(list(distinct date)) as dates
    from journey_day_types
    join day_type_dates using (day_type_id)
    where journey_id in (select id from wanted)
    group by all
)

select
    id,
    line_id as lineId,
    codespace,
    calls,
    dates
from wanted
join calls using (id)
join dates using (id)
cross join dataset
order by
    calls[1].time,
    id
