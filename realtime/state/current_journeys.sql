-- One row per journey of the state that belongs in memory: each flight, and each other journey that has a time at or
-- after the instant $since.
-- Nullable: state_rows, live_call, live_event

from state_rows
where mode = 'air'
    or list_max([
        greatest(each.actual, each.expected, each.predicted, each.scheduled, each.aimed)
        for each in flatten([[call.arrival, call.departure] for call in calls])
    ]) >= $since::bigint
