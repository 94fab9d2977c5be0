-- One row: the bytes that DuckDB holds of the stores' blocks, which it can read again, and all its other bytes.
-- Nullable: none

select
    sum(memory_usage_bytes) filter (tag = 'BASE_TABLE')::double as cached,
    sum(memory_usage_bytes) filter (tag != 'BASE_TABLE')::double as others
from duckdb_memory()
