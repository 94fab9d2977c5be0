-- One row per table of a test's rows in the attached stores, with its columns in their order.
-- Nullable: none

select
    database_name as store,
    table_name as name,
    list(column_name order by column_index) as column_names,
    list(data_type order by column_index) as column_types
from duckdb_columns()
where schema_name = 'tests'
group by all
order by name
