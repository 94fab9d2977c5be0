-- One row per day type, in the order of their first dates, for the calendar in a Nordic delivery's shared file.
-- A day type is a set of operating dates that journeys refer to.
-- Nullable: none

select
    day_type_id as id,
    min(date) as first_date
from day_type_dates
group by all
order by first_date, id
