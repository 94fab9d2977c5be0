-- One row per change to a journey and date that it is made on. `id` is that of the change in memory.changes.
-- The column names are those that base/batches.ts needs to give each change its list of dates, ordered by `position`.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

select distinct
    hash(concat(old_journey, ' ', new_journey)) as id,
    date as position,
    date as item
from memory.dated_changes
