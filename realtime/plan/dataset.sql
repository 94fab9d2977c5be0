-- One row: what real time needs to know of the timetable as a whole.
-- Nullable: firstDate, lastDate

select
    codespace,
    time_zone as timeZone,
    is_synthetic as isSynthetic,
    is_flights as isFlights,
    published_at as publishedAt,
    (select min(date) from day_type_dates) as firstDate,
    (select max(date) from day_type_dates) as lastDate
from dataset
