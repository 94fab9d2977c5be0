-- One row: the bytes in which DuckDB caches the tables of its files, and those that it holds for anything else.
-- Nullable: none

select
    sum(if(tag = 'BASE_TABLE', memory_usage_bytes, 0))::double as cached,
    sum(if(tag = 'BASE_TABLE', 0, memory_usage_bytes))::double as other
from duckdb_memory()
