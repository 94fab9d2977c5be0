-- Adds one row to row_fixes per source row of flights and fix that changed or deleted it.
-- A fix is a SQL file of the user's. The fixes run on a copy of the source store, which is then deleted, so this saves
-- their changes from its table fix_changes. There, `fields` is the changed row as JSON.
-- Runs after: stages/fixes/change_tables.sql

insert into target.row_fixes by name
select
    (fields ->> 'row_id')::integer as row_id,
    position,
    fix,
    change
from source.fix_changes
order by position, row_id
