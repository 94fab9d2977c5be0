-- One row per record of a dump that the history has a file of.
-- history_files.dumps shows the records in dumps/. new_dumps shows those in _new_dumps/, which are not folded yet.
-- A new record replaces the old one of its dump, also if that had another name.
-- Runs after: history_files.dumps as new_dumps

create or replace table recorded_dumps as
select
    *,
    false as is_new,
    exists (
        from new_dumps
        where new_dumps.dump = dumps.dump
            or (new_dumps.replaces = dumps.dump and new_dumps.dump_time = dumps.dump_time)
    ) as is_replaced
from history_files.dumps
-- A record of format 1 has no listing, and counts only when it has been migrated.
where listing is not null

union all by name

select
    * replace (dump_time::date as dump_date),
    true as is_new,
    false as is_replaced
from new_dumps
