-- One row per journey, with its block. A block's journeys are in the order that they leave.
-- A block is the journeys that one vehicle makes in a day.
-- The Nordic writer gets each block (`id`) with a list of its journeys (`item`), in the order of `position`.
-- Nullable: id, departure

select
    block_id as id,
    struct_pack(departure, journey_id) as position,
    journey_id as item
from journeys
join passing_times
    on journey_id = journeys.id
    and position = 1
