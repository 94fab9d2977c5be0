-- One row of target.legs per leg that was scheduled after the dump at $position, on the dates from $first to $last.
-- With $with_doubted, the legs that were in doubt count too.
-- A week is added at each end, since a flight may start before those dates and end after them.
-- A position is a dump's place in the history, from 1, and `history_at` gives each leg as it was known after that dump.
-- `leg_id` and `arrival_row_id` usually name rows of a dump. No dump is loaded here, so the legs are just numbered.
-- Runs after: archive/history/views.sql

insert into target.legs by name
select
    row_number() over (order by departs_at, flight, origin, turn) as leg_id,
    leg_id as arrival_row_id,
    airline,
    flight[len(airline) + 1:] as flight_number,
    suffix,
    origin,
    destination,
    departs_at,
    arrives_at
from history_at($position)
where (status = 'scheduled' or (status = 'in_doubt' and $with_doubted))
    and date between $first::date - 7 and $last::date + 7
