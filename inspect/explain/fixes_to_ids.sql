-- One row per change that a fix made to a source row which has one of the ids in $ids, up to 50.
-- A fix is a SQL file of the user's that corrects the input. source_fixes has each changed row as JSON in `fields`.
-- Nullable: none

select
    fix,
    table_name as "table",
    change
from target.source_fixes
where list_has_any(
    json_extract_string(fields, ['trip_id', 'route_id', 'service_id', 'id', 'journey_id', 'journey_row_id']),
    $ids::varchar[]
)
order by position, rowid
limit 50
