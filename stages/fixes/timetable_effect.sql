-- One row: what the fix at $position in the setting did to GTFS or NeTEx input.
-- A fix is a SQL file of the user's. source_fixes has each row that a fix changed, as JSON in `fields`, and the change
-- in words.
-- Nullable: none

with first_changes as (
    select
        rowid as change_order,
        table_name,
        coalesce('row ' || (fields ->> 'row_number'), fields ->> 'id', fields ->> 'day_type_id', 'row') as row_name,
        change
    from target.source_fixes
    where position = $position
    order by change_order
    limit 3
)

select
    count(*) as rows,
    coalesce(list_sort(list(distinct table_name)), []) as tables,
    array(
        select concat(table_name, ' ', row_name, ' (', change[1:200], ')')
        from first_changes
        order by change_order
    ) as examples
from target.source_fixes
where position = $position
