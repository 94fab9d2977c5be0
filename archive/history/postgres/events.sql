-- One row per event of the history, as it is sent to PostgreSQL: with its dump's step in place of its position.
-- An event says that a leg changed, or that a dump started or stopped listing it.
-- A position is the dump's place in time, and changes when an earlier dump is added. A step is the id of the dump's
-- file of events, and stands for the same rows for ever.
-- Runs after: archive/history/views.sql

select
    step,
    events.* exclude (position, dump_time)
from memory.history_events as events
join memory.history_dumps using (position)
