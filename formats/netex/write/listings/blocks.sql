-- One row per block, for a Nordic delivery's VehicleScheduleFrame.
-- A block is the journeys that one vehicle makes in a day.
-- Nullable: target.blocks

from blocks order by id
