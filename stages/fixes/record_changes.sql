-- Adds one row to fix_changes per row of $table_name that the fix $fix changed, deleted or added.
-- A change reads "deleted", "added", or names each field with both values, as in "airline VF → WF".
-- differing_rows has each such row as JSON, from before the fix (`old`) and after it (`new`). `old` is null for a row
-- that was added, and `new` for one that was deleted.
-- Runs after: stages/fixes/change_tables.sql

insert into source.fix_changes

-- DuckDB updates a list by deleting the row and adding it again. The two halves are put together by the row's id.
with halves as (
    select
        *,
        coalesce(coalesce(old, new) ->> 'row_id', coalesce(old, new) ->> 'id') as id,
        row_number() over (partition by id, old is null order by row_key) as occurrence
    from differing_rows
    where old is null
        or new is null
),

whole_rows as (
    select
        coalesce(deleted.row_key, added.row_key) as row_key,
        deleted.old,
        added.new
    from (from halves where new is null) as deleted
    full join (from halves where old is null) as added using (id, occurrence)

    union all

    from differing_rows
    where old is not null
        and new is not null
),

compared as (
    select
        *,
        json_keys(old) as names,
        old ->> '$.*' as old_values,
        new ->> '$.*' as new_values,
        [
            concat(names[i], ' ', coalesce(old_values[i], 'nothing'), ' → ', coalesce(new_values[i], 'nothing'))
            for i in generate_series(1, len(names))
            if old_values[i] is distinct from new_values[i]
        ] as changed_fields
    from whole_rows
    where old is distinct from new
)

select
    $position::integer as position,
    $fix::varchar as fix,
    $table_name::varchar as table_name,
    coalesce(old, new) as fields,
    case
        when new is null then 'deleted'
        when old is null then 'added'
        else array_to_string(changed_fields, ', ')
    end as change
from compared
order by row_key
