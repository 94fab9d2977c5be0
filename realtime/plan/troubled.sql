-- One row per dated journey of which a source has cancelled any part.
-- Nullable: none
-- Runs after: realtime/plan/spoken.sql

select
    journey_id as id,
    date
from spoken
where has_cancellation
