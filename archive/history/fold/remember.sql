-- Takes the events of the dump at $position into `known`, and forgets the dates before $since, which cannot change.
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
