-- One row per field of a stop, line or organisation that both sides give, and that differs.
-- Nullable: before, after
-- Runs after: timetable/compare/changes.sql

select
    kind::enum('authority', 'line', 'operator', 'stop', 'timetable') as kind,
    id,
    name,
    field,
    before,
    after
from memory.object_changes
where is_known
order by kind, id, field
