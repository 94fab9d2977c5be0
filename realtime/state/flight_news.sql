-- One row per row of the log, up to the number $through, that may be about a flight on the dates from $first to $last.
-- A row has the time of one event in UTC, which may be on another day than its flight's date.
-- `log` is the real-time log, in which only Avinor's rows have a `flight`.
-- Runs after: observations.log as log

from log
where flight is not null
    and number <= $through::bigint
    and aimed_at between $first::date - 1 and $last::date + 2
