-- One row per transfer between two journeys, line by line. EPIP cannot forbid a transfer.
-- placed_transfers is the transfers, each with the line in whose file it is written. Its `form` is 'interchange' if
-- both ends name a journey.
-- Nullable: target.transfers, stop_id, stop_place_id, named_line_id, journey_id, journey_line_id
-- Runs after: timetable/placed_transfers.sql

from placed_transfers
where form = 'interchange'
    and kind != 'forbidden'
order by line_id, id
