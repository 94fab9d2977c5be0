-- One row per pattern, with how many journeys follow it, how often they run in all, and their first and last date.
-- Journeys with the same day types share a calendar. journey_calendars gives each journey's, and calendar_dates has
-- each calendar's dates.
-- Runs after: none

with calendars as (
    select
        calendar_key,
        count(*) as days,
        min(date) as first_date,
        max(date) as last_date
    from target.calendar_dates
    group by all
)

select
    pattern_id,
    count(*) as journeys,
    sum(days) as dated_journeys,
    min(first_date) as first_date,
    max(last_date) as last_date
from target.journeys
join target.journey_calendars on id = journey_id
join calendars using (calendar_key)
group by all
