-- One row per operator whose journeys have changed, with the number of dated journeys of each kind of change.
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
