-- One row per foreign key that would change its own table when we delete from one of ours.
-- Ours are the tables of the schema $1 whose names are in the list $2.
-- An export deletes and reloads our tables, so it refuses to start if a user's table would lose data by that.

select
    conrelid::regclass::text as follower,
    confrelid::regclass::text as followed
from pg_constraint
join pg_class on pg_class.oid = confrelid
join pg_namespace on pg_namespace.oid = relnamespace
where nspname = $1
    and relname = any($2)
    and contype = 'f'
    -- On delete cascade, set null or set default.
    and confdeltype in ('c', 'n', 'd')
