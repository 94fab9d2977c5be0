-- One row: how many dated journeys a timetable has, and on which dates. A timetable is never empty.
-- It counts by calendar, since a country's dated journeys are hundreds of millions.
-- $store is put in front of the names of the tables, so it is empty or ends in a dot.
-- A calendar is a set of day types. journey_calendars has each journey's, and calendar_dates has each calendar's dates.
-- Nullable: none

with calendars as (
    select
        calendar_key,
        count(*) as journeys
    from query_table(concat($store, 'journey_calendars'))
    group by all
)

select
    coalesce(sum(journeys), 0) as datedJourneys,
    count(distinct date) as dates,
    min(date) as firstDate,
    max(date) as lastDate
from query_table(concat($store, 'calendar_dates'))
join calendars using (calendar_key)
