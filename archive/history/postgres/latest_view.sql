-- One row per leg, as it was last known. PostgreSQL runs this query as the view history_latest.
-- Runs after: archive/history/postgres/events.sql as history_events

with last_events as (
    select distinct on (flight, date, origin, turn)
        history_events.*,
        -- The position of the last dump that listed the leg or withdrew it.
        case
            when change = 'withdrawn' then position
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
    journey_id
from last_events
join history_dumps on position = seen_at
