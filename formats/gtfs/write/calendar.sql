-- calendar.txt: one row per service that has a weekly pattern.
-- weekly_services has each service's `weekdays` (1 for Monday) and the number of its `first_trip` in trips.txt.
-- Runs after: formats/gtfs/write/weekly_services.sql

select
    id as service_id,
    (1 in weekdays)::integer as monday,
    (2 in weekdays)::integer as tuesday,
    (3 in weekdays)::integer as wednesday,
    (4 in weekdays)::integer as thursday,
    (5 in weekdays)::integer as friday,
    (6 in weekdays)::integer as saturday,
    (7 in weekdays)::integer as sunday,
    strftime(first_date, '%Y%m%d') as start_date,
    strftime(last_date, '%Y%m%d') as end_date
from weekly_services
where len(weekdays) > 0
order by first_trip
