-- One row per course, which journey_courses explains.
-- Nullable: named_journey_id
-- Runs after: timetable/travel/journey_courses.sql

select distinct
    course_id,
    pattern_id,
    line_id,
    is_flight,
    named_journey_id
from journey_courses
order by course_id
