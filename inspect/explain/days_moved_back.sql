-- One row: how many days earlier the journey $key is dated in the timetable than in its own time zone.
-- Nullable: none

select coalesce(max(days_back), 0) as days
from target.shifted_dates
where shifted_id in (select calendar_id from target.kept_journeys where journey_key = $key::bigint)
