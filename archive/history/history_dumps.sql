-- One row per dump of the history, with its position in time, from 1.
-- Two dumps that have the same time and the same legs count as one, as after a rename.
-- history_files.dumps shows the stored record of each dump. `feed` is null in one that was migrated from format 1.
-- Runs after: none

create or replace table history_dumps as
with distinct_dumps as (
    from history_files.dumps
    qualify row_number() over (partition by dump_time, legs_digest order by feed is null, dump) = 1
)

select
    *,
    row_number() over (order by dump_time, dump)::integer as position,
    -- mark_dumps.sql fills these two, once it is known what each dump changes. `refused_for` says what a dump lacks, if
    -- that is too much to trust it. `step` is the id of its file of changes.
    null::varchar as refused_for,
    null::varchar as step
from distinct_dumps
