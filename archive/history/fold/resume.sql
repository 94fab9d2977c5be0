-- Fills `events` and `known` from what earlier folds stored, for the dates from $since on.
-- Runs after: archive/history/fold/tables.sql

insert into events from stored_events where date >= $since::date;

insert into known
select distinct on (flight, date, origin, turn)
    *,
    content_of(events, turn < 0)
from events
order by flight, date, origin, turn, position desc
