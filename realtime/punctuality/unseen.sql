-- One row per journey that was never seen while the source was answering, and that has an event in `counted`.
-- Those of the lines that the source covers come first.
-- Nullable: sourceId
-- Runs after: realtime/inference/unseen_view.sql, realtime/punctuality/counted.sql

select
    journey_id as id,
    date,
    source_journey as sourceId,
    line,
    first_stop as firstStop,
    strftime(timezone(time_zone, starts_at), '%Y-%m-%d %H:%M') as departure,
    is_line_seen as isLineSeen
from observations.unseen
semi join counted using (journey_id, date)
order by is_line_seen desc, starts_at, journey_id
