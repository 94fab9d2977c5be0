-- One row: how many days earlier the journey $key is dated in the timetable than in its own time zone.
-- For example, 00:30 on a Monday in Helsinki is 23:30 on the Sunday in Oslo, which gives 1. kept_journeys has each
-- journey's calendar, and shifted_dates has the calendars that were moved into the timetable's zone.
-- Nullable: none

select coalesce(max(days_back), 0) as days
from target.shifted_dates
where shifted_id in (select calendar_id from target.kept_journeys where journey_key = $key::bigint)
