-- The tables in which the changes that fixes make are collected.
-- A fix is a SQL file of the user's that corrects the input's rows.
-- Runs after: none

-- One row per source row and fix that changed, deleted or added it. `position` is the fix's place in the setting, `fix`
-- its file name, `fields` the row, and `change` a text such as "airline VF → WF".
create table source.fix_changes (
    position integer,
    fix varchar,
    table_name varchar,
    fields json,
    change varchar
);

-- One row per row of one table that is not the same before and after one fix. A row that was added has no `old`,
-- and one that was deleted has no `new`.
create temp table differing_rows (
    row_key bigint,
    old json,
    new json
);
