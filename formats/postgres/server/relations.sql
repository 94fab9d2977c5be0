-- One row per table or view of the schema $1 whose name is in the list $2, with its comment.
-- PostgreSQL runs this before an export. A mark in the comment tells whether rutefly made it, and by which definition.

select
    relname as name,
    obj_description(pg_class.oid, 'pg_class') as comment
from pg_class
join pg_namespace on pg_namespace.oid = relnamespace
where nspname = $1
    and relname = any($2)
