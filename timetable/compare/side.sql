-- Prepares a connection to describe one of the two timetables (the sides) that `diff` compares, and stores its dates.
-- $side is 'old' or 'new'. $skipped are the fields that are not compared, each after its kind, as in 'stop.quay'.
-- Runs after: timetable/views.sql, timetable/compare/short_ids.sql

set variable skipped = $skipped::varchar[];

create temp macro is_compared(kind, field) as
    list_contains(getvariable('skipped')::varchar[], kind || '.' || field) is not true;

create temp table side_short_ids as
select * exclude (side)
from memory.short_ids
where side = $side;

-- The journeys that pass the user's filter. compare.ts fills it.
create temp table chosen_journeys (id varchar);

-- Our GTFS has the replacement buses of the rail line R as a route of their own, R-714. They still count as line R.
create temp table split_lines as
select
    part.id as line_id,
    whole.id as whole_id,
    whole.mode as whole_mode
from lines as part
join lines as whole
    on concat(whole.gtfs ->> 'route_id', '-', part.gtfs ->> 'route_type') = (part.gtfs ->> 'route_id');

-- A `calendar_key` stands for a set of day types, and so for the dates of all the journeys that have that set.
insert into memory.days by name
select
    $side as side,
    calendar_key,
    date as operating_date
from calendar_dates;

insert into memory.spans by name
select
    $side as side,
    min(date) as first_date,
    max(date) as last_date
from day_type_dates;
