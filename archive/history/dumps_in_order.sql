-- One row per dump of the history, oldest first.
-- `listing` is a digest of the dump's content, and the dump's other files in the history are named after it.
-- `first_date` and `last_date` are the first and last local dates that the dump lists or covers.
-- Nullable: first_date, last_date
-- Runs after: archive/history/history_dumps.sql

select
    dump,
    dump_time,
    dump_date,
    listing,
    legs_digest,
    is_new,
    first_date,
    last_date
from history_dumps
order by position
