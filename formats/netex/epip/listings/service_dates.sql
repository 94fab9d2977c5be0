-- One row per date of a service. A service is a distinct set of dates. EPIP writes it as a day type.
-- The writer gets each service (`id`) with a list of its dates (`item`), in the order of `position`.
-- Nullable: none
-- Runs after: timetable/services.sql

select
    id,
    unnest(dates) as position,
    unnest(dates) as item
from services
