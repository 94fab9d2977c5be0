-- One row per dump of the history, oldest first, with what names its files and the dates that it is about.
-- Nullable: first_date, last_date
-- Runs after: archive/history/history_dumps.sql

select
    dump_time,
    dump_date,
    listing,
    first_date,
    last_date
from history_dumps
order by position
