-- One row per line that has a journey, with the first and the last date that it runs on.
-- EPIP has a file for each. A service is a distinct set of dates. `services` has them as a sorted list, and
-- journey_services gives each journey's service. line_journeys is the journeys with their line_id.
-- Nullable: target.lines
-- Runs after: timetable/views.sql, timetable/services.sql

with service_spans as (
    select
        id as service_id,
        dates[1] as first_date,
        dates[-1] as last_date
    from services
),

line_spans as (
    select
        line_id as id,
        min(first_date) as first_date,
        max(last_date) as last_date
    from line_journeys
    join journey_services on journey_id = line_journeys.id
    join service_spans using (service_id)
    group by all
)

from lines
join line_spans using (id)
order by id
