-- One row per operator whose journeys have changed, with the number of dated journeys of each kind of change.
-- memory.concerned has one row for the old and one for the new journey of each change, which is made on `days` dates. A
-- change counts once for an operator that runs both. `tally_of` sums `days` into a column for each kind.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with operator_changes as (
    select
        operator as id,
        max(operator_name) as name,
        kind,
        days
    from memory.concerned
    group by concerned.id, operator, kind, days
)

from tally_of('operator_changes')
order by total desc, id
