-- One row of published_legs per leg that the feed marks as cancelled. Such a leg is not in the timetable.
-- published_legs is the form in which the checks before publishing compare deliveries, with times on local clocks.
-- dropped_rows has the feed's rows that are not published, and listings has each row's flight, airports and UTC times.

select distinct
    concat(airline, flight_number) as flight,
    airline,
    origin,
    destination,
    timezone(time_zone, departs_at::timestamptz) as departs_at,
    timezone(time_zone, coalesce(arrives_at, departs_at)::timestamptz) as arrives_at,
    true as is_cancelled
from target.dropped_rows
join target.listings using (row_id)
cross join (select time_zone from target.dataset)
where reason = 'cancelled'
    and departs_at is not null
