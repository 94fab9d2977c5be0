-- One row per date on which anything runs, with its number of journeys.
-- Journeys with the same day types share a calendar. journey_calendars gives each journey's, and calendar_dates has
-- each calendar's dates.
-- Nullable: none

with calendars as (
    select
        calendar_key,
        count(*) as journeys
    from target.journey_calendars
    group by all
)

select
    date,
    sum(journeys) as datedJourneys
from target.calendar_dates
join calendars using (calendar_key)
group by all
order by date
