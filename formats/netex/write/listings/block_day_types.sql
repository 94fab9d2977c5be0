-- One row per block and day type of one of its journeys.
-- Nullable: id

select distinct
    block_id as id,
    day_type_id as position,
    day_type_id as item
from journeys
join journey_day_types on journey_id = journeys.id
