-- One row per dated journey that a source has spoken of. A flight that Avinor has stopped listing does not count.
-- Runs after: none

select
    id as journey_id,
    date,
    list_bool_or([call.arrival.isCancelled or call.departure.isCancelled for call in calls]) as has_cancellation
from state_rows
where isListed
    or source != 'avinor'
