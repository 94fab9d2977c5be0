-- One row per date of a day type.
-- Nullable: none

select
    day_type_id as id,
    date as position,
    date as item
from day_type_dates
