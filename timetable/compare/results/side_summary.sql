-- One row about one of the two timetables that `diff` compares. $side says which: 'old' or 'new'.
-- It has the first and last date, and how many dated journeys pass the user's filter (are chosen). The uncovered ones
-- are those that run outside the other timetable's dates. Journeys with one `calendar_key` have the same dates.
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
