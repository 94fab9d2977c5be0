-- One row per calendar and date that its publisher meant it to run on.

select
    calendar_id,
    date
from target.calendar_readings
where is_meant
