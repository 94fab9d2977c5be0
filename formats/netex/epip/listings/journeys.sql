-- One row per journey, line by line, with the service that gives its dates.
-- A service is a distinct set of dates. EPIP writes it as the journey's one day type.
-- line_journeys is the journeys with their line_id.
-- Nullable: target.journeys, number
-- Runs after: timetable/views.sql, timetable/services.sql, formats/netex/journey_number.sql

select
    line_journeys.*,
    service_id,
    journey_number(public_code, run_by) as number
from line_journeys
join journey_services on journey_id = id
order by line_id, id
