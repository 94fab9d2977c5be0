-- One row per subject in `recent_log` that is an event of a monitored call: its last row.
-- `recent_log` is the latest days of the real-time log. A subject has the call's quay, so a call that has been moved
-- has two, of which the later row says where it is.
-- Runs after: observations.log as recent_log

from recent_log
where number in (select max(number) from recent_log where is_monitored group by subject)
