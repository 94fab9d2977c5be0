-- One row per date that a calendar runs on, as its publisher meant it.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- calendar_readings also has dates that only OpenTripPlanner would read from the input. Those are not `is_meant`.

select
    calendar_id,
    date
from target.calendar_readings
where is_meant
