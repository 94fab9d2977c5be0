-- One row per row of the log that tells what a feed lists: each row of a flight in `flight_log`, and the last row of
-- each GTFS-realtime trip in `recent_log`.
-- Both are the latest days of the real-time log, and `flight_log` goes further back. A restarted recorder reads these
-- rows to learn which flights and trips each feed had, so that it can tell when one disappears.
-- Runs after: observations.log as flight_log, observations.log as recent_log

from flight_log
where flight is not null

union all

from recent_log
where kind = 'journey'
    and source = 'gtfs-rt'
qualify number = max(number) over (partition by subject)
