-- One row for a $side: its dates, how many dated journeys pass the filter, and those outside the other side's dates.
-- Nullable: first_date, last_date
-- Runs after: timetable/compare/changes.sql

with calendar_journeys as (
    select
        calendar_key,
        count(*) as journeys
    from memory.journeys
    where side = $side
        and is_chosen
    group by all
),

calendar_days as (
    select
        calendar_key,
        count(*) as days
    from memory.days
    where side = $side
        and is_chosen_date(operating_date)
    group by all
)

select
    first_date,
    last_date,
    (
        select coalesce(sum(journeys * days), 0)
        from calendar_journeys
        join calendar_days using (calendar_key)
    ) as journeys,
    (select coalesce(sum(journeys), 0) from memory.uncovered where side = $side) as uncovered_journeys,
    array(select distinct date from memory.uncovered where side = $side order by date) as uncovered_dates
from memory.spans
where side = $side
