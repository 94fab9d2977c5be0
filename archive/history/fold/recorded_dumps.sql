-- One row per file in the history's dumps/, each of which records one dump.
-- `dump` and `dump_date` name that file, and `listing` is the digest that names the dump's other files.
-- Two records have the same `identity` if they have the same time and legs, as after a rename. They are one dump.
-- Nullable: none

select
    dump,
    dump_date,
    listing,
    concat(dump_time, legs_digest) as identity
from history_files.dumps
