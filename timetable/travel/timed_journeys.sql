-- One row per journey that is under way between the instants $earliest and $latest, with its times and its dates then.
-- Instants are seconds since 1970, and `day` counts the days since then. A time is seconds after its date's `start`.
-- journey_courses has each journey's course. Journeys with the same day types share a calendar.
-- Nullable: none
-- Runs after: timetable/travel/journey_courses.sql

with longest as (
    select max(coalesce(departure, arrival)) as last_time
    from target.passing_times
),

-- The dates whose journeys may be under way then. The margin of two days is more than any zone is away from UTC.
near_dates as (
    select distinct date
    from target.day_type_dates, longest
    where epoch(date) between $earliest::double - last_time - 2 * 86400 and $latest::double + 2 * 86400
),

days as materialized (
    select
        date,
        date - date '1970-01-01' as day,
        epoch(service_day_start(date, time_zone)) as start
    from near_dates, target.dataset, longest
    where start between $earliest::double - last_time and $latest::double
),

journey_days as materialized (
    select
        journey_id,
        list_sort(list(distinct {day: day, start: start})) as days
    from target.journey_day_types
    join target.day_type_dates using (day_type_id)
    join days using (date)
    group by all
),

-- To sort each list is quicker than to build it in order.
journey_calls as (
    select
        journey_id,
        list_sort(
            list({position: position, arrival: coalesce(arrival, departure), departure: coalesce(departure, arrival)})
        ) as calls
    from target.passing_times
    semi join journey_days using (journey_id)
    group by all
)

select
    journey_id as id,
    course_id,
    days,
    [call.arrival for call in calls] as arrivals,
    [call.departure for call in calls] as departures
from journey_calls
join journey_days using (journey_id)
join journey_courses using (journey_id)
order by journey_id
