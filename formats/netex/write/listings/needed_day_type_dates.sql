-- One row per date of a day type that a delivery with dated journeys still needs. A journey that is written with dated
-- journeys has no day types, so they are needed only by the other journeys, and by blocks.
-- A journey is written that way if it is in dated_journey_ids.
-- The Nordic writer gets each day type (`id`) with a list of its dates (`item`), in the order of `position`.
-- Nullable: none

with needed as (
    select day_type_id
    from journey_day_types
    join journeys on journeys.id = journey_id
    where block_id is not null
        or journeys.id not in (select journey_id from dated_journey_ids)
)

select
    day_type_id as id,
    date as position,
    date as item
from day_type_dates
where day_type_id in (from needed)
