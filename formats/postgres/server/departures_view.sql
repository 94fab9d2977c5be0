-- One row each time that travellers can board at a stop.
-- Passing times count from noon minus 12 hours. PostgreSQL does not have our macro service_day_start, which says so.
-- PostgreSQL runs this query as the view `departures` of an exported timetable.

select
    stop_id,
    journey_id,
    date,
    (date + time '12:00') at time zone time_zone
        + make_interval(secs => coalesce(departure, arrival) - 12 * 3600) as departs_at
from dated_journeys
join passing_times using (journey_id)
join journeys on journeys.id = journey_id
join pattern_stops using (pattern_id, position)
cross join dataset
where can_board
