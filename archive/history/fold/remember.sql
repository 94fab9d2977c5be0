-- Takes the events of the dump at $position into `known`, and forgets the dates before $since, which cannot change.
-- This runs after each dump has been compared with those before it. `events` has a row each time that a leg changes, or
-- a dump starts or stops listing it. `known` has each leg's last event, with a hash of the leg from `content_of`.
-- `turn` tells apart a flight's departures from one airport on one date. It is below zero for a stray row, which is one
-- from before the time that its dump covers.
-- Runs after: archive/history/fold/tables.sql

delete from known
where (flight, date, origin, turn) in (select (flight, date, origin, turn) from events where position = $position)
    or date < $since::date;

insert into known
select
    *,
    content_of(events, turn < 0)
from events
where position = $position;

delete from events where date < $since::date
