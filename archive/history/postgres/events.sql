-- One row per event of the history, as it is sent to PostgreSQL: with its dump's step in place of its position.
-- A position changes when an earlier dump is added, and a step stands for the same rows for ever.
-- Runs after: archive/history/views.sql

select
    step,
    events.* exclude (position, dump_time)
from memory.history_events as events
join memory.history_dumps using (position)
