-- One row per field of a stop, line or organisation that differs between the two timetables that `diff` compares.
-- A field is left out if one of them does not say (`is_known` is false), as when it leaves a stop's position to the
-- stop register.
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
