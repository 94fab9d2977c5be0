-- One row per day type of a journey. They are in the order of their first dates.
-- The Nordic writer gets each journey (`id`) with a list of its day types (`item`), in the order of `position`.
-- Nullable: none

with first_dates as (
    select
        day_type_id,
        min(date) as first_date
    from day_type_dates
    group by all
)

select
    journey_id as id,
    struct_pack(first_date, day_type_id) as position,
    day_type_id as item
from journey_day_types
join first_dates using (day_type_id)
