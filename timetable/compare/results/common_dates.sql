-- One row, with the number of dates that both of `diff`'s timetables cover and that the user's filter asks for.
-- memory.spans has a row for each timetable, with its first and last date.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with dates as (
    select unnest(generate_series(max(first_date), min(last_date), interval 1 day))::date as day
    from memory.spans
    having count(first_date) = 2
)

select count(*) as total
from dates
where is_chosen_date(day)
