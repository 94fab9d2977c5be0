-- One row per listed airport. Only flights between two of them are published.
create table source.airports (
  iata varchar not null, -- The three-letter code
  short_name varchar not null, -- The place, as in line names and on signs
  name varchar not null, -- The name of the stop
  kind varchar not null, -- airport or heliport
  hub_rank integer not null, -- The end with the higher rank comes first in a line
  latitude double not null, -- Degrees north
  longitude double not null, -- Degrees east
  quay varchar, -- Its quay in the National Stop Register
  stop_place varchar, -- Its stop place in that register
  is_abroad boolean, -- Whether it is outside Norway
  is_covered boolean -- Whether Avinor's feeds can be relied on to answer for it
);

-- One row per airport and span of dates that it is valid for. An airport that is always in one place has none.
create table source.airport_periods (
  iata varchar not null, -- The airport. Its row in airports has the name, position and quay of its first site.
  site varchar not null, -- The last part of its stop's id: BOO at first, and such as BOO-9003 after a move
  valid_from date, -- The first date, if there is one
  valid_to date, -- The last date, if there is one
  starts_at timestamp not null, -- When the first date starts, in UTC
  ends_at timestamp not null, -- When the last date has ended, in UTC
  name varchar not null, -- The name of the stop
  latitude double not null, -- Degrees north
  longitude double not null, -- Degrees east
  quay varchar, -- Its quay in the National Stop Register
  stop_place varchar -- Its stop place in that register
);

-- One row per listed airline. Only their flights are published.
create table source.airlines (
  code varchar not null, -- The designator in the feeds
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar -- Telephone
);

-- One row: the authority behind the timetable.
create table source.authority (
  code varchar not null, -- The last part of its id
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar -- Telephone
);

-- One row per quay or stop place of the stop register, if the settings name one.
create table source.register_places (
  id varchar, -- Its id
  stop_place_id varchar, -- The stop place of a quay
  name varchar, -- Its name
  mode varchar, -- The mode that it is registered for
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  public_code varchar, -- PublicCode, which is the platform code of a quay
  wheelchair_access varchar -- true, false or partial; null if it is not known
);

-- One row per row of the table that the setting extraFlights names.
create table source.extra_flights (
  file varchar not null, -- The table's file
  line integer not null, -- The row's line
  airline varchar not null, -- The airline's code
  flight_number varchar not null, -- Without airline and suffix
  suffix varchar not null, -- Empty if there is none
  origin varchar not null, -- Airport of departure
  departs time not null, -- On Oslo's clocks
  destination varchar not null, -- Airport of arrival
  arrives time not null, -- On Oslo's clocks; on the next day if it is earlier
  first_date date not null, -- The first date that it may leave on
  last_date date not null, -- The last
  weekdays varchar[] not null -- The days that it leaves on, as Monday to Sunday
);

-- One row per row of the table that the setting quays names.
create table source.given_quays (
  place varchar, -- The file and line
  stop_id varchar, -- A stop of GTFS or NeTEx input
  quay_id varchar, -- The quay that it is
  input varchar -- In a merge, the input whose stop it is
);

-- One row per row of the table that the setting transfers names.
create table source.given_transfers (
  place varchar, -- The file and line
  line integer, -- That line
  from_stop varchar, -- The stop where one gets off, as it was typed
  to_stop varchar, -- The stop where one gets on
  is_forbidden boolean, -- Whether the row forbids the change
  minimum_seconds integer -- Or the time that it gives
);
