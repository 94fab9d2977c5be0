-- One row per file of the dump.
create table source.dump_files (
  file varchar not null, -- Its path inside the dump
  feed varchar not null, -- scheduled or status
  airport varchar, -- The airport that was asked for; it means nothing in a merged file
  feed_time varchar, -- The response's own timestamp, as written
  is_synthetic boolean not null, -- Whether rutefly's generator made it
  row_count integer not null -- How many flights it lists
);

-- One row per airport whose file the fetch took from an earlier dump.
create table source.borrowed_airports (
  airport varchar not null, -- The airport
  cause varchar not null, -- What was wrong with its own answer
  fetched_at timestamp not null, -- When the borrowed file was fetched, in UTC
  starts_at timestamp not null, -- The start of what the other files were asked for
  ends_at timestamp not null -- The end of the earlier dump's data
);

-- One row per borrowed status row whose leg has since been retimed at its other end. It is moved as far.
create table source.moved_rows (
  root_airport varchar not null, -- The borrowed airport
  unique_id varchar not null, -- The leg
  flight_id varchar not null, -- Its flight
  seconds integer not null -- How much later
);

-- One row per flight element of the scheduled feed, unfiltered and as text.
create table source.scheduled_rows (
  row_id integer not null, -- Counts the dump's rows from 1
  file varchar not null, -- The file that it stands in
  line integer not null, -- The line of its flight tag
  feed_id varchar, -- The id attribute, which is not unique
  airline varchar, -- airline.designator
  flight_number varchar, -- flight.number; leading zeros count
  suffix varchar, -- operational.suffix
  date_of_operation varchar, -- date.of.operation, in UTC
  origin varchar, -- departure.station
  std varchar, -- Scheduled time of departure, in UTC
  std_days varchar, -- variation.std: days after the date of operation, M1 for the day before
  destination varchar, -- arrival.station
  sta varchar, -- Scheduled time of arrival, in UTC
  sta_days varchar, -- variation.sta: days after the date of operation
  aircraft_configuration varchar, -- aircraft.configuration
  aircraft_type varchar, -- aircraft.type
  aircraft_owner varchar, -- aircraft.owner
  service_type varchar, -- J for a scheduled passenger flight
  cancelled varchar, -- C if the leg is cancelled
  route varchar, -- The stops of the whole flight
  creation varchar -- The kind of message that made the row
);

-- One row per flight element of the status feed, unfiltered and as text: a departure or an arrival.
create table source.status_rows (
  row_id integer not null, -- Counts the dump's rows from 1
  file varchar not null, -- The file that it stands in
  line integer not null, -- The line of its flight tag
  root_airport varchar, -- Where the departure or arrival takes place
  unique_id varchar, -- Shared by the departure and the arrival of a leg
  airline varchar, -- The airline's code
  flight_id varchar, -- Airline, number and any suffix, such as WF892
  dom_int varchar, -- D domestic, S Schengen, I international
  schedule_time varchar, -- The scheduled instant, in UTC
  arr_dep varchar, -- A or D
  airport varchar, -- The flight's last stop on a departure, its first on an arrival
  via_airport varchar, -- The stops between that airport and this one
  check_in varchar, -- Check-in areas
  gate varchar, -- Gate
  belt varchar, -- Baggage belt
  delayed varchar, -- Y if marked as delayed
  status_code varchar, -- N news, E new time, D departed, A arrived, C cancelled
  status_time varchar -- The instant that goes with the status code
);

create view source.row_places as
select
  row_id,
  file,
  line,
  upper(concat(airline, flight_number, suffix)) as flight,
  date_of_operation[1:10] as date,
  concat_ws(' ', origin, std, destination, sta) as listed
from scheduled_rows
union all
select
  row_id,
  file,
  line,
  upper(flight_id),
  schedule_time[1:10],
  concat_ws(' ', root_airport, arr_dep, schedule_time)
from status_rows;
comment on view source.row_places is 'One row per row of either feed, with its place in the dump.';
comment on column source.row_places.row_id is 'The source row';
comment on column source.row_places.file is 'The file that it stands in';
comment on column source.row_places.line is 'The line of its flight tag';
comment on column source.row_places.flight is 'Airline, number and suffix, as loaded';
comment on column source.row_places.date is 'Its UTC date, as loaded';
comment on column source.row_places.listed is 'Its airports and times, as loaded';
