-- One row per service_id, with its dates as a weekly pattern with exceptions, and the number of its first trip.
-- `services` has each distinct set of dates, and trip_details refers to one by `dates_id`. Several service_ids from
-- GTFS input may have the same dates. weekly_calendars gives the `weekdays` (1 for Monday), `first_date`, `last_date`,
-- and the dates that are `added` and `removed`.
-- Runs after: timetable/weekly_calendars.sql, formats/gtfs/write/trip_details.sql

with service_dates as (
    select
        id,
        unnest(dates) as date
    from services
),

written_services as (
    select
        dates_id,
        service_id,
        min(trip_number) as first_trip
    from trip_details
    group by all
)

select
    service_id as id,
    first_trip,
    weekly.* exclude (id)
from weekly_calendars(service_dates) as weekly
join written_services on dates_id = weekly.id
