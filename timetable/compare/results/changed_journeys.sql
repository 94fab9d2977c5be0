-- One row per change to a journey, line by line. A journey that is added has no old fields, and one that is removed no
-- new ones.
-- memory.changes has what `diff` found: pairs of an old and a new journey, with the number of dates (`days`) on which
-- one became the other. The fields are JSON, with a key for each detail that is compared, such as `direction`.
-- Nullable: code, old_fields, new_fields
-- Runs after: timetable/compare/changes.sql

select
    changes.id,
    kind::enum('added', 'removed', 'retimed', 'rerouted', 'moved', 'altered') as kind,
    days,
    coalesce(after.code, before.code) as code,
    before.details as old_fields,
    after.details as new_fields,
    {id: coalesce(after.line_id, before.line_id), name: coalesce(after.line_name, before.line_name)} as line
from memory.changes
left join memory.journeys as before on before.journey = old_journey
left join memory.journeys as after on after.journey = new_journey
order by
    coalesce(after.line_id, before.line_id),
    first_date,
    coalesce(after.start, before.start),
    old_journey,
    new_journey
