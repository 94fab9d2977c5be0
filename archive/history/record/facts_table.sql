-- One row: what is known of the dump that is being added to the history, apart from its legs.
-- The columns mean the same as in history_files.dumps, and the time is in UTC.
-- Runs after: none

create or replace temp table facts (
    dump varchar,
    dump_time timestamp,
    missing_airports varchar[],
    uncovered_airports varchar[],
    feed varchar,
    is_synthetic boolean,
    settings varchar,
    unseen varchar[],
    replaces varchar
)
