-- One row: why the service $calendar does not have the date $date. Of the reasons that apply, the first is given.
-- Nullable: none

with reasons as (
    select
        1 as rank,
        concat('calendar_dates.txt, data row ', row_number, ' removes that date from the service ', service_id) as why
    from source.gtfs_calendar_dates
    where service_id = $calendar
        and target.gtfs_date(date) = $date::date
        and exception_type = '2'

    union all

    select
        2,
        concat(
            'calendar.txt, data row ',
            row_number,
            ' gives the service ',
            service_id,
            if(
                $date::date between target.gtfs_date(start_date) and target.gtfs_date(end_date),
                concat(' no ', dayname($date::date), 's'),
                concat(' the dates from ', start_date, ' to ', end_date)
            )
        )
    from source.gtfs_calendar
    where service_id = $calendar

    union all

    select
        3,
        concat('calendar_dates.txt does not give that date to the service ', $calendar)
)

select why
from reasons
order by rank, why
limit 1
