-- One row per service and date: its weekly pattern, less the dates that are removed, with those that are added.

with periods as (
    select
        service_id,
        [target.gtfs_number(coalesce(day, '0'), 'calendar.txt weekday', row_number, 0, 1) for day in [monday, tuesday, wednesday, thursday, friday, saturday, sunday]] as weekdays,
        target.gtfs_date(start_date, 'calendar.txt start_date', row_number) as first_date,
        target.gtfs_date(end_date, 'calendar.txt end_date', row_number) as last_date
    from source.gtfs_calendar
),

weekly as (
    select service_id, first_date + day::integer as date
    from (select *, unnest(target.days_between(first_date, last_date, service_id)) as day from periods)
    where weekdays[isodow(date)] = 1
),

exceptions as (
    select
        service_id,
        target.gtfs_date(date, 'calendar_dates.txt date', row_number) as date,
        target.gtfs_number(coalesce(exception_type, ''), 'calendar_dates.txt exception_type', row_number, 1, 2) as type
    from source.gtfs_calendar_dates
)

select service_id as calendar_id, date
from (
    (from weekly except select service_id, date from exceptions where type = 2)
    union
    select service_id, date from exceptions where type = 1
)
