-- One row per line and service (a set of dates) of one of its journeys, in the order of the journeys.
-- The line's EPIP file has a day type for each.
-- line_journeys is the journeys with their line_id, and journey_services gives each journey's service.
-- Nullable: none
-- Runs after: timetable/views.sql, timetable/services.sql

select
    line_id,
    service_id as id
from line_journeys
join journey_services on journey_id = line_journeys.id
group by line_id, service_id
order by
    line_id,
    min(journey_id)
