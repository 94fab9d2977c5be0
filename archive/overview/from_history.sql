-- Gives each valid dump of a backfill what the history knows of it: its feed's date in $time_zone, and any great loss.
-- Runs after: archive/history/history_dumps.sql

update backfill.dumps as tried
set
    date = timezone($time_zone::varchar, dump_time)::date,
    refused_for = known.refused_for
from history_dumps as known
where known.dump = tried.dump
    and verdict = 'valid'
