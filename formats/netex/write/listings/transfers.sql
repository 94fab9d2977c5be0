-- One row per transfer of one $form (interchange, connection or rule), line by line.
-- Nullable: target.transfers, stop_id, stop_place_id, named_line_id, journey_id, journey_line_id
-- Runs after: timetable/placed_transfers.sql

from placed_transfers where form = $form order by line_id, id
