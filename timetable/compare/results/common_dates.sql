-- One row, with the number of dates that both sides cover and that the filter asks for.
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
