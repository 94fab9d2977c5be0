-- One row per service and date: its weekly pattern and the dates that are added, less those that are removed.

with periods as (
    select
        service_id,
        [
            target.gtfs_number(day, 0, 1)
            for day in [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
        ] as weekdays,
        target.gtfs_date(start_date) as first_date,
        target.gtfs_date(end_date) as last_date
    from source.gtfs_calendar
    where last_date - first_date <= target.longest_period()
),

weekly as (
    select
        service_id,
        first_date + day::integer as date
    from (
        select
            *,
            unnest(target.days_between(first_date, last_date, service_id)) as day
        from periods
    )
    where weekdays[isodow(date)] = 1
),

exceptions as (
    select
        service_id,
        target.gtfs_date(date) as date,
        target.gtfs_number(exception_type, 1, 2) as type
    from source.gtfs_calendar_dates
)

select
    service_id as calendar_id,
    date
from (
    (
        from weekly

        union

        select
            service_id,
            date
        from exceptions
        where type = 1
    )

    except

    select
        service_id,
        date
    from exceptions
    where type = 2
)
where date is not null
