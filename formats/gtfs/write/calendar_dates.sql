-- calendar_dates.txt: one row per date that a service adds to its weekly pattern, or takes from it.
-- weekly_services has those dates as the lists `added` and `removed`, and the number of the service's `first_trip`.
-- Runs after: formats/gtfs/write/weekly_services.sql

with exceptions as (
    select
        id,
        first_trip,
        unnest(added) as day,
        1 as exception_type
    from weekly_services

    union all

    select
        id,
        first_trip,
        unnest(removed),
        2
    from weekly_services
)

select
    id as service_id,
    strftime(day, '%Y%m%d') as date,
    exception_type
from exceptions
order by first_trip, exception_type, day
