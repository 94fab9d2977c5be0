-- One row per transfer that names two places and no line or journey, for EPIP's SiteConnections. They come line by
-- line.
-- EPIP cannot forbid a transfer.
-- placed_transfers is the transfers, each with the line in whose file it is written. `feeder` is the end where
-- travellers get off, and `onward` the end where they get on.
-- Nullable: target.transfers, stop_id, stop_place_id, named_line_id, journey_id, journey_line_id
-- Runs after: timetable/placed_transfers.sql

from placed_transfers
where kind != 'forbidden'
    and coalesce(feeder.named_line_id, onward.named_line_id, feeder.journey_id, onward.journey_id) is null
order by line_id, id
