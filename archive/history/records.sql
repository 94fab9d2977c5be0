-- One row per record of a dump that the history has a file of, oldest first.
-- `listing` is a digest of the dump's content, and `settings` is JSON: those that its timetable was made with.
-- Nullable: settings, replaces
-- Runs after: archive/history/recorded_dumps.sql

select
    dump,
    dump_time,
    dump_date,
    listing,
    settings,
    replaces,
    is_new,
    is_replaced
from recorded_dumps
order by dump_time, dump, is_new
