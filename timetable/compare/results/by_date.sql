-- One row per date on which journeys have changed, with its weekday and the number of each kind of change.
-- memory.dated_changes has one row per changed journey and date. `tally_of` sums `days` into a column for each kind.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with date_changes as (
    select
        date as id,
        dayname(date) as name,
        kind,
        1 as days
    from memory.dated_changes
)

from tally_of('date_changes')
order by id
