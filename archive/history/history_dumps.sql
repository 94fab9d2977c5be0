-- One row per dump of the history, with its position in time, from 1.
-- Two dumps that have the same time and the same legs count as one, as after a rename.
-- `feed` is null in a record that was migrated from format 1. The dumps that $forgotten names are left out.
-- With $as_last_folded, the records that are new since the last fold do not count.
-- Runs after: archive/history/recorded_dumps.sql

create or replace table history_dumps as
with distinct_dumps as (
    from recorded_dumps
    where not if($as_last_folded::boolean, is_new, is_replaced)
        and not list_contains($forgotten::varchar[], dump)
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
