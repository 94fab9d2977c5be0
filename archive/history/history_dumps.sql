-- One row per dump of the history, with its position in time, from 1.
-- Two dumps that have the same time and the same legs count as one, as after a rename.
-- Runs after: none

create or replace table history_dumps as
with distinct_dumps as (
    from history_files.dumps
    qualify row_number() over (partition by dump_time, legs_digest order by feed is null, dump) = 1
)

select
    *,
    row_number() over (order by dump_time, dump)::integer as position,
    -- These two are known only once the dumps are folded, and mark_dumps.sql fills them.
    null::varchar as refused_for,
    null::varchar as step
from distinct_dumps
