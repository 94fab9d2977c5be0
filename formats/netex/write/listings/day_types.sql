-- One row per day type, in the order of their first dates.
-- Nullable: none

select
    day_type_id as id,
    min(date) as first_date
from day_type_dates
group by all
order by first_date, id
