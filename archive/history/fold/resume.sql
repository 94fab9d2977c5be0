-- Fills `events` and `known` from what earlier folds stored, for the dates from $since on.
-- A fold works out what each dump of a history changes, and this lets it go on where the last one stopped.
-- `events` has a row each time that a leg changes, or a dump starts or stops listing it. `known` has each leg's last
-- event, with a hash of the leg from `content_of`. `turn` tells apart a flight's departures from one airport on one
-- date, and is below zero for a row from before the time that its dump covers.
-- Runs after: archive/history/fold/tables.sql

insert into events from stored_events where date >= $since::date;

insert into known
select distinct on (flight, date, origin, turn)
    *,
    content_of(events, turn < 0)
from events
order by flight, date, origin, turn, position desc
