-- One row per saved journey that belongs in memory: each flight, and each other journey that has a time at or after the
-- instant $since. `state_rows` is the saved real-time state, with a row for each journey of which something is known.
-- Nullable: state_rows, live_call, live_event, live_stop

from state_rows
where mode = 'air'
    or list_max([
        greatest(each.actual, each.expected, each.predicted, each.scheduled, each.aimed)
        for each in flatten([[call.arrival, call.departure] for call in calls])
    ]) >= $since::bigint
