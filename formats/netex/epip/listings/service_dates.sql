-- One row per date of a service.
-- Nullable: none
-- Runs after: timetable/services.sql

select
    id,
    unnest(dates) as position,
    unnest(dates) as item
from services
