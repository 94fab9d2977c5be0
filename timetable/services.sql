-- A service is a whole set of dates, named by the first and a hash of them all.

create temp table named_calendars as
select
    calendar_key,
    concat(dates[1], '-', sha256(array_to_string(dates, ','))[1:16]) as id,
    dates
from (
    select
        calendar_key,
        list_sort(list(date)) as dates
    from calendar_dates
    group by all
);

create temp table journey_services as
select
    journey_id,
    id as service_id
from journey_calendars
join named_calendars using (calendar_key);

create temp view services as
select
    id,
    dates
from named_calendars
where calendar_key in (select min(calendar_key) from named_calendars group by id);
