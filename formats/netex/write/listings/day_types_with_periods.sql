-- One row per day type, in the order of their first dates.
-- One that has more than $most_listed_dates dates also has a period: its weekly pattern, with the exceptions.
-- weekly_calendars gives that period: `weekdays` (1 for Monday), `first_date`, `last_date`, `added` and `removed`.
-- Nullable: period
-- Runs after: timetable/weekly_calendars.sql

with day_types as (
    select
        day_type_id as id,
        min(date) as first_date
    from day_type_dates
    group by all
),

long_calendars as (
    select
        day_type_id as id,
        date
    from day_type_dates
    where day_type_id in (
        select day_type_id
        from day_type_dates
        group by all
        having count(*) > $most_listed_dates
    )
),

periods as (
    select
        id,
        period
    from weekly_calendars(long_calendars) as period
    where len(weekdays) > 0
)

from day_types
left join periods using (id)
order by first_date, id
