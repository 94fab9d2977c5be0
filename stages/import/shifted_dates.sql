-- One row per date of a calendar in another time zone than the timetable's, and per day that its journeys may move to.
-- For example, 00:30 on a Monday in Helsinki is 23:30 on the Sunday in Oslo, so that journey goes one day back.
-- `shift` is the seconds to add to such a journey's times, and `same_day_shift` is what it would be with no days back.
-- Dates whose times move alike share a `shifted_id`, which serves as their new calendar.
-- kept_journeys.sql picks the rows that each journey needs.
-- service_day_start is the instant from which a date's passing times count, and days_back_for gives the most days that
-- a shift of so many seconds can move a journey back.

with foreign_calendars as (
    select distinct
        journeys.calendar_id,
        journeys.time_zone,
        dataset.time_zone as common_zone
    from target.imported_journeys as journeys
    join target.dataset on dataset.time_zone != journeys.time_zone
),

-- No two zones are more than 26 hours apart, so no journey goes back more than two days.
candidates as (
    select
        foreign_calendars.*,
        date as own_date,
        unnest([0, 1, 2]) as days_back
    from foreign_calendars
    join target.imported_dates using (calendar_id)
),

shifts as (
    select
        *,
        epoch(service_day_start(own_date, time_zone)) as own_start,
        own_start - epoch(service_day_start(own_date, common_zone)) as same_day_shift,
        own_start - epoch(service_day_start(own_date - days_back, common_zone)) as shift
    from candidates
)

select
    calendar_id,
    time_zone,
    own_date,
    same_day_shift,
    days_back,
    shift,
    md5(to_json((calendar_id, time_zone, same_day_shift, shift))) as shifted_id
from shifts
where days_back <= target.days_back_for(same_day_shift)
