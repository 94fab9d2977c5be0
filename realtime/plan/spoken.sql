-- One row per dated journey that a real-time source has reported on, with whether any of its calls is cancelled.
-- `state_rows` has a row for each journey of which something is known.
-- A flight that Avinor has stopped listing does not count.
-- Runs after: none

select
    id as journey_id,
    date,
    list_bool_or([call.arrival.isCancelled or call.departure.isCancelled for call in calls]) as has_cancellation
from state_rows
where isListed
    or source != 'avinor'
