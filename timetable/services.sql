-- Gives each journey one service, for the formats in which a journey has one calendar. A service is a whole set of
-- dates. Its id is the first date and a hash of them all.
-- It reads two views: journey_calendars gives each journey a `calendar_key`, which is a hash of its day types, and
-- calendar_dates has the dates of each key.
-- Runs after: none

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

-- Calendars of different day types can have the same dates, and are then one service.
create temp view services as
select
    id,
    dates
from named_calendars
where calendar_key in (select min(calendar_key) from named_calendars group by id);
