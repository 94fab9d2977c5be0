-- One row per block and day type of one of its journeys.
-- A block is the journeys that one vehicle makes in a day.
-- The Nordic writer gets each block (`id`) with a list of its day types (`item`), in the order of `position`.
-- Nullable: id

select distinct
    block_id as id,
    day_type_id as position,
    day_type_id as item
from journeys
join journey_day_types on journey_id = journeys.id
