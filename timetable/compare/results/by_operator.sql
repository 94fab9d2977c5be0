-- One row per operator whose journeys have changed, with the number of dated journeys of each kind of change.
-- memory.concerned has one row for the old and one for the new journey of each change, which is made on `days` dates.
-- Each change counts once: a journey that gets another operator is in a row such as "WF → SK".
-- `tally_of` sums `days` into a column for each kind.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with operator_changes as (
    select
        if(min(operator) = max(operator), min(operator), string_agg(operator, ' → ' order by side desc)) as id,
        if(
            min(operator) = max(operator),
            max(operator_name),
            string_agg(operator_name, ' → ' order by side desc)
        ) as name,
        kind,
        days
    from memory.concerned
    group by concerned.id, kind, days
)

from tally_of('operator_changes')
order by total desc, id
