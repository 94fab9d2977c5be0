-- One row per date of a day type.
-- The Nordic writer gets each day type (`id`) with a list of its dates (`item`), in the order of `position`.
-- Nullable: none

select
    day_type_id as id,
    date as position,
    date as item
from day_type_dates
