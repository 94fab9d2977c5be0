-- One row per instant at which a source answered.
-- Runs after: realtime/views.sql

select polled_at as answered_at
from observations.polls
where outcome in ('ok', 'partial')

union

-- The polls are in the ledger, and a log may have been copied without that.
select coalesce(received_at, observed_at)
from observations.log
where not exists (from observations.polls where outcome in ('ok', 'partial'))
