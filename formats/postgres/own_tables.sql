-- One row per table of the user's, with its description and its columns in their order.
-- Nullable: none

select
    table_name as name,
    coalesce(tables.comment, '') as about,
    list(column_name order by column_index) as column_names,
    list(data_type order by column_index) as column_types
from duckdb_tables() as tables
join duckdb_columns() using (database_name, schema_name, table_name)
where database_name = 'own'
    and schema_name = 'main'
    and table_name != 'store_format'
group by all
order by name
