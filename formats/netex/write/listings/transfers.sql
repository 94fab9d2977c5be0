-- One row per transfer of one $form (interchange, connection or rule), line by line.
-- An interchange is between two journeys, a connection is between two places and only takes some time, and a rule is
-- any other. placed_transfers is the transfers, each with its form and the line that it is written with.
-- Nullable: target.transfers, stop_id, stop_place_id, named_line_id, journey_id, journey_line_id
-- Runs after: timetable/placed_transfers.sql

from placed_transfers where form = $form order by line_id, id
