-- One row per date of the calendars that journeys get when they move into the timetable's zone.
-- They are added to imported_dates, beside the input's own calendars. For example, 00:30 on a Monday in Helsinki is
-- 23:30 on the Sunday in Oslo. shifted_dates then has that Monday as `own_date`, 1 as `days_back`, and the new
-- calendar's id as `shifted_id`.

select
    shifted_id as calendar_id,
    own_date - days_back as date
from target.shifted_dates
