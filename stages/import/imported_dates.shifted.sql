-- One row per date of the calendars that journeys get when they move into the timetable's zone.

select
    shifted_id as calendar_id,
    own_date - days_back as date
from target.shifted_dates
