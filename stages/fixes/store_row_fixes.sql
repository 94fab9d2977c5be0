-- Adds one row to row_fixes per source row of flights and fix that changed or deleted it.
-- Runs after: stages/fixes/change_tables.sql

insert into target.row_fixes by name
select
    (fields ->> 'row_id')::integer as row_id,
    position,
    fix,
    change
from source.fix_changes
order by position, row_id
