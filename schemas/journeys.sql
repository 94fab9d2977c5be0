-- One row: what holds for the whole timetable.
create table target.dataset (
  codespace varchar not null, -- The first part of every id
  participant varchar not null, -- Who delivers it
  time_zone varchar not null, -- The zone of all dates and passing times
  language varchar not null, -- The language of its names
  published_at timestamp not null, -- The source's own timestamp, in UTC
  has_own_stops boolean not null default false, -- Whether its stops travel with it, and are not left to a register
  is_synthetic boolean not null -- Whether the source is made up
);

-- One row per journey: a pattern with one set of passing times.
create table target.journeys (
  id varchar not null, -- NeTEx id of the ServiceJourney
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  pattern_id varchar not null, -- Its pattern
  name varchar, -- Its name
  public_code varchar, -- The number that travellers know, such as WF892
  mode varchar, -- Its mode, if that or its submode is not the line's
  submode varchar, -- The submode that goes with it
  operator_id varchar -- Its operator, if that is not the line's
);

-- One row per call of a journey.
create table target.passing_times (
  journey_id varchar not null, -- The journey
  position integer not null, -- As in pattern_stops
  source_sequence bigint, -- Its stop_sequence in GTFS input
  arrival integer, -- Seconds after noon minus 12 hours on the operating date; null if only its departure counts
  departure integer -- The same; null if only its arrival counts
);

-- One row per day type that a journey runs on.
create table target.journey_day_types (
  journey_id varchar not null, -- The journey
  day_type_id varchar not null -- NeTEx id of the DayType
);

-- One row per date of a day type.
create table target.day_type_dates (
  day_type_id varchar not null, -- NeTEx id of the DayType
  date date not null -- An operating date
);

-- One row per chain: the journey and date that it is published as.
create table target.chain_journeys (
  chain_id integer not null, -- The chain
  journey_id varchar not null, -- Its journey
  date date not null, -- Its operating date
  start integer not null -- Its first departure, as in passing_times
);

create view target.dated_journeys as
select distinct journey_id, date from journey_day_types join day_type_dates using (day_type_id);
comment on view target.dated_journeys is 'One row per journey and date that it runs on.';
comment on column target.dated_journeys.journey_id is 'The journey';
comment on column target.dated_journeys.date is 'An operating date';
