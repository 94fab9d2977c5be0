-- One row per table of the schema $1 whose name starts as those of the user's own tables do, with its comment.
-- PostgreSQL runs this during an export, to find the tables that the user has removed since the last one.

select
    relname as name,
    obj_description(pg_class.oid, 'pg_class') as comment
from pg_class
join pg_namespace on pg_namespace.oid = relnamespace
where nspname = $1
    and relkind = 'r'
    and starts_with(relname, 'own_')
order by relname
