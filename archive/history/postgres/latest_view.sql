-- One row per leg, as it was last known. PostgreSQL runs this query as the view history_latest.
-- history_events has a row each time that a leg changes, or a dump starts or stops listing it. Its `step` identifies
-- the dump, and the dump's `position` is its place in time, from 1.
-- `turn` tells apart a flight's departures from one airport on one date. It is below zero for a stray row, which is one
-- from before the time that its dump covers.
-- Runs after: archive/history/postgres/events.sql as history_events

with last_events as (
    select distinct on (flight, date, origin, turn)
        history_events.*,
        -- The position of the last dump that listed the leg, withdrew it or put it in doubt.
        case
            when change in ('withdrawn', 'doubted') then position
            when is_listed then (select max(position) from history_dumps)
            else position - 1
        end as seen_at
    from history_events
    join history_dumps using (step)
    where turn > 0
    order by flight, date, origin, turn, position desc
)

select
    flight,
    date,
    origin,
    turn,
    dump,
    dump_time,
    status,
    destination,
    departs_at,
    arrives_at,
    journey_id,
    aircraft_type,
    seats
from last_events
join history_dumps on position = seen_at
