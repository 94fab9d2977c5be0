-- One row per record in dumps/, with what names its files. Two records that have the same `identity` are one dump.
-- Nullable: none

select
    dump,
    dump_date,
    listing,
    concat(dump_time, legs_digest) as identity
from history_files.dumps
