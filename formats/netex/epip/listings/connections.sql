-- One row per transfer between two places, whatever the line or journey. They come line by line.
-- EPIP cannot forbid a transfer.
-- Nullable: target.transfers, stop_id, stop_place_id, named_line_id, journey_id, journey_line_id
-- Runs after: timetable/placed_transfers.sql

from placed_transfers
where kind != 'forbidden'
    and coalesce(feeder.named_line_id, onward.named_line_id, feeder.journey_id, onward.journey_id) is null
order by line_id, id
