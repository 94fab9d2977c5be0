-- One row per column of the table or view $1, in their order.
-- PostgreSQL runs this when an export updates what an earlier release made.

select
    attname as name,
    -- A column of the primary key can never be null, so it is not counted.
    attnotnull and not exists (
        select from pg_constraint
        where conrelid = attrelid
            and contype = 'p'
            and attnum = any(conkey)
    ) as is_required
from pg_attribute
where attrelid = $1::regclass
    and attnum > 0
    and not attisdropped
order by attnum
