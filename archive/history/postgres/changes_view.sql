-- One row each time a leg changes. PostgreSQL runs this query as the view history_changes.
-- An event has no `change` if, for example, a dump only stops listing a leg that has flown. `step` identifies the dump.
-- `turn` tells apart a flight's departures from one airport on one date.
-- Runs after: archive/history/postgres/events.sql as history_events

select
    flight,
    date,
    origin,
    turn,
    dump,
    dump_time,
    change,
    destination,
    departs_at,
    arrives_at,
    old_departs_at,
    old_arrives_at,
    aircraft_type,
    seats,
    old_aircraft_type,
    old_seats
from history_events
join history_dumps using (step)
where change is not null
