-- One row per dated journey of which a source has cancelled any part.
-- `spoken` has the journeys that a real-time source has reported on. A kept flight that is listed here keeps its id
-- when a new timetable has another for it, unless it has gained a stop.
-- Nullable: none
-- Runs after: realtime/plan/spoken.sql

select
    journey_id as id,
    date
from spoken
where has_cancellation
