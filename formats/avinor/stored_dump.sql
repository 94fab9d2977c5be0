-- One row: what the source store holds of a dump. All of a dump's files are from one feed, and it has at least one.
-- The source store is the database of the loaded input, and dump_files has one row per XML file of the dump.
-- Nullable: none

select
    sum(row_count) as rows,
    min(feed) as feed,
    list(file) as files,
    bool_or(is_synthetic) as isSynthetic
from source.dump_files
