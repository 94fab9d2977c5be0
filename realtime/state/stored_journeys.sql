-- One row per journey of the state that is among $keys, which is a JSON list of "date id".
-- Nullable: state_rows, live_call, live_event

from state_rows
where concat(date, ' ', id) in (select unnest($keys::json::varchar[]))
