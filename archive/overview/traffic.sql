-- The views of a backfill's traffic, from each leg as it was known after the last dump.
-- A leg is cancelled if the feed marks it so, withdrawn if the dumps have stopped listing it, and in doubt if only
-- doubted dumps have. The variable flight_time_zone has the zone of the dates, since a view can have no parameter.
-- Runs after: archive/history/coverage.sql

create view backfill.coverage as
select
    date,
    is_complete,
    is_whole as is_whole_day,
    missing as missing_airports,
    doubted_dump,
    legs_in_doubt
from history_coverage(history_length(), getvariable('flight_time_zone'));

create view backfill.airline_legs as
select
    date,
    airline,
    count(*) filter (status = 'scheduled') as legs,
    count(*) filter (status = 'cancelled') as cancelled,
    count(*) filter (status = 'withdrawn') as withdrawn,
    count(*) filter (status = 'in_doubt') as in_doubt
from history_at(history_length())
group by all;

-- One row per date, airline and route. The overview reads this view, since backfill.traffic would work out the
-- coverage, which the overview has already, a second time.
create view route_departures as
select
    date,
    airline,
    origin,
    destination,
    count(*) filter (status = 'scheduled') as departures,
    sum(seats) filter (status = 'scheduled')::bigint as seats,
    count(seats) filter (status = 'scheduled') as departures_with_seats,
    count(*) filter (status = 'in_doubt') as in_doubt
from history_at(history_length())
where status in ('scheduled', 'in_doubt')
group by all;

create view backfill.traffic as
select
    routes.* exclude (in_doubt),
    round(metres_between(a.latitude, a.longitude, b.latitude, b.longitude) / 1000, 1) as distance_km,
    in_doubt,
    is_complete is true as is_complete
from route_departures as routes
left join backfill.coverage using (date)
left join backfill.airports as a
    on a.iata = origin
    and date between coalesce(a.valid_from, date) and coalesce(a.valid_to, date)
left join backfill.airports as b
    on b.iata = destination
    and date between coalesce(b.valid_from, date) and coalesce(b.valid_to, date);

comment on view backfill.coverage is
    'One row per date that any dump covers. It is complete if trusted dumps cover all of it, for every airport.';
comment on view backfill.airline_legs is 'One row per date and airline, with its legs as they were last known.';
comment on view backfill.traffic is
    'One row per date, airline and route, with its departures, their known seats, and the distance of the route.'
