-- Copies three facts from the history to each dump that it has, in the table of a backfill's results.
-- `date` is the date of its feed in $time_zone. `refused_for` is null unless the dump lacks too many flights to be
-- trusted, and then says in words what it lacks.
-- Runs after: archive/history/history_dumps.sql

update backfill.dumps as tried
set
    date = timezone($time_zone::varchar, dump_time)::date,
    refused_for = known.refused_for,
    missing_airports = known.missing_airports
from history_dumps as known
where known.dump = tried.dump
    and is_in_history
