-- One row per date that a calendar runs on, as its publisher meant it.

select
    calendar_id,
    date
from target.calendar_readings
where is_meant
