-- One row per dated journey that $keys asks for and that the saved real-time state has. The caller supplies that state
-- as `state_rows`. $keys is a JSON list of texts, each an operating date, a space and a ServiceJourney's id.
-- Nullable: state_rows, live_call, live_event, live_stop

from state_rows
where concat(date, ' ', id) in (select unnest($keys::json::varchar[]))
