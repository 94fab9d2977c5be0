-- The timetable. This file is the one place that names its columns and their types: the row types, the imported_
-- tables and the tables of a merge all follow from it. docs/developing/timetable.md says how to add a column.
--
-- A line such as "Not in GTFS: private_code" declares that a reader has nothing for those columns. The readers are
-- GTFS, NeTEx and flights. A test names each reader that neither fills a column nor has it in such a line.

-- One row: what holds for the whole timetable.
create table target.dataset (
  codespace varchar not null, -- The first part of every id
  participant varchar not null, -- Who delivers it
  time_zone varchar not null, -- The zone of all dates and passing times
  language varchar not null, -- The language of its names
  published_at timestamp not null, -- The source's own timestamp, in UTC
  has_own_stops boolean not null default false, -- Whether its stops travel with it, and are not left to a register
  is_synthetic boolean not null, -- Whether the source is made up
  is_flights boolean not null default false -- Whether it is made from Avinor's flights, and so has legs and chains
  -- Not in GTFS: published_at, has_own_stops, is_synthetic
  -- Not in NeTEx: has_own_stops, is_synthetic
  -- Not in flights: has_own_stops
);

-- One row per authority.
create table target.authorities (
  primary key (id),
  id varchar not null, -- NeTEx id
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar, -- Telephone
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: legal_name, company_number
  -- Not in flights: gtfs
);

-- One row per operator that has a line.
create table target.operators (
  primary key (id),
  id varchar not null, -- NeTEx id
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar, -- Telephone
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: legal_name, company_number
  -- Not in flights: gtfs
);

-- One row per network, which ties lines to their authority.
create table target.networks (
  primary key (id),
  id varchar not null, -- NeTEx id
  name varchar not null, -- Its name
  authority_id varchar not null references target.authorities (id) -- Its authority
);

-- One row per stop that a pattern calls at.
create table target.stops (
  primary key (id),
  id varchar not null, -- NeTEx id of the ScheduledStopPoint
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  code varchar, -- The short code that travellers know
  name varchar not null, -- Its name
  quay_id varchar, -- The quay that it is assigned to
  stop_place_id varchar, -- The stop place of that quay
  stop_place_name varchar, -- The name of that stop place, if it is not the stop's
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  platform_code varchar, -- The number or letter of its quay
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  zone_ids varchar[] references target.zones (id), -- Its tariff zones
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: source_id, private_code, key_values
  -- Not in flights: source_id, stop_place_name, platform_code, description, url, private_code, wheelchair_access
  -- Not in flights: zone_ids, key_values, gtfs
);

-- One row per text on a sign.
create table target.destinations (
  primary key (id),
  id varchar not null, -- NeTEx id of the DestinationDisplay
  front_text varchar not null, -- The destination
  via_ids varchar[] not null references target.destinations (id) -- The destinations that name the stops on the way
);

-- One row per line.
create table target.lines (
  primary key (id),
  id varchar not null, -- NeTEx id
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  name varchar not null, -- Its name
  public_code varchar, -- The line number that travellers know, if it has one
  mode varchar not null, -- NeTEx transport mode
  submode varchar, -- NeTEx transport submode
  colour varchar, -- As RRGGBB
  text_colour varchar, -- As RRGGBB
  operator_id varchar not null references target.operators (id), -- Its operator
  network_id varchar not null references target.networks (id), -- Its network
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  notice_ids varchar[] references target.notices (id), -- Its notices
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: source_id, network_id, private_code, notice_ids, key_values
  -- Not in flights: source_id, public_code, colour, text_colour, description, url, private_code, notice_ids
  -- Not in flights: key_values, gtfs
);

-- One row per sequence of stops on a line. Each is written as a Route and a JourneyPattern.
create table target.patterns (
  primary key (id),
  id varchar not null, -- NeTEx id of the JourneyPattern
  line_id varchar not null references target.lines (id), -- Its line
  name varchar not null, -- Its name
  direction varchar -- outbound or inbound
);

-- One row per call of a pattern.
create table target.pattern_stops (
  primary key (pattern_id, position),
  pattern_id varchar not null references target.patterns (id) on delete cascade, -- The pattern
  position integer not null, -- Counts from 1
  stop_id varchar not null references target.stops (id), -- The stop
  can_board boolean not null, -- Whether travellers may get on
  can_alight boolean not null, -- Whether travellers may get off
  request_method varchar, -- How to ask for the stop, if one must: handSignal or phoneCall
  destination_id varchar references target.destinations (id), -- What the sign shows from here on
  boarding_request varchar, -- How to ask to board, if not by request_method: another method, or noneRequired
  alighting_request varchar, -- The same for alighting
  link_id varchar references target.links (id), -- The way to the next stop
  notice_ids varchar[] references target.notices (id) -- Its notices
  -- Not in GTFS: notice_ids
  -- Not in flights: request_method, boarding_request, alighting_request, link_id, notice_ids
);

-- One row per date of a day type.
create table target.day_type_dates (
  primary key (day_type_id, date),
  day_type_id varchar not null, -- NeTEx id of the DayType
  date date not null -- An operating date
);

-- One row per journey: a pattern with one set of passing times.
create table target.journeys (
  primary key (id),
  id varchar not null, -- NeTEx id of the ServiceJourney
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  pattern_id varchar not null references target.patterns (id), -- Its pattern
  name varchar, -- Its name
  public_code varchar, -- The number that travellers know, such as WF892
  mode varchar, -- Its mode, if that or its submode is not the line's
  submode varchar, -- The submode that goes with it
  operator_id varchar references target.operators (id), -- Its operator, if that is not the line's
  description varchar, -- What travellers are told of it
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  block_id varchar references target.blocks (id), -- The journeys that its vehicle makes in a day
  notice_ids varchar[] references target.notices (id), -- Its notices
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: source_id, name, mode, submode, operator_id, description, private_code, notice_ids, key_values
  -- Not in flights: source_id, mode, submode, operator_id, description, private_code, wheelchair_access, block_id
  -- Not in flights: notice_ids, key_values, gtfs
);

-- One row per call of a journey.
create table target.passing_times (
  primary key (journey_id, position),
  journey_id varchar not null references target.journeys (id) on delete cascade, -- The journey
  position integer not null, -- As in pattern_stops
  source_sequence bigint, -- Its stop_sequence in GTFS input
  arrival integer, -- Seconds after noon minus 12 hours on the operating date; null if only its departure counts
  departure integer -- The same; null if only its arrival counts
  -- Not in flights: source_sequence
);

-- One row per day type that a journey runs on.
create table target.journey_day_types (
  primary key (journey_id, day_type_id),
  journey_id varchar not null references target.journeys (id) on delete cascade, -- The journey
  day_type_id varchar not null references target.day_type_dates (day_type_id) -- NeTEx id of the DayType
);

-- One row per stop place of which the input says more than its name.
create table target.stop_places (
  primary key (id),
  id varchar not null references target.stops (stop_place_id) on delete cascade, -- NeTEx id
  code varchar, -- The short code that travellers know
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in GTFS: private_code, key_values
  -- Not in flights: the whole table
);

-- One row per tariff zone of a stop.
create table target.zones (
  primary key (id),
  id varchar not null, -- NeTEx id
  name varchar not null, -- Its name
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
  -- Not in flights: the whole table
);

-- One row per notice of a line, a call or a journey.
create table target.notices (
  primary key (id),
  id varchar not null, -- NeTEx id
  text varchar not null, -- What it says
  public_code varchar -- Its mark in a timetable
  -- Not in GTFS: the whole table
  -- Not in flights: the whole table
);

-- One row per way from one stop to the next.
create table target.links (
  primary key (id),
  id varchar not null, -- NeTEx id of the ServiceLink
  from_stop_id varchar not null references target.stops (id), -- Where it starts
  to_stop_id varchar not null references target.stops (id), -- Where it ends
  points double[][] -- Each as latitude and longitude; null if only other links of the pattern are drawn
  -- Not in flights: the whole table
);

-- One row per block.
create table target.blocks (
  primary key (id),
  id varchar not null, -- NeTEx id
  private_code varchar -- The code that the operator knows it by
  -- Not in flights: the whole table
);

-- One row per journey and date that has an id of its own, which real-time data may refer to.
create table target.dated_journey_ids (
  primary key (id),
  journey_id varchar not null references target.journeys (id) on delete cascade, -- The journey
  date date not null, -- The operating date
  id varchar not null, -- NeTEx id of the DatedServiceJourney
  private_code varchar, -- The code that the operator knows it by
  key_values json -- A list of key and value
  -- Not in GTFS: the whole table
  -- Not in flights: the whole table
);

-- One row per rule for changing. Each end is a quay or a stop place, perhaps only for one line or journey.
create table target.transfers (
  primary key (id),
  id varchar not null, -- A hash of its ends
  from_quay_id varchar references target.stops (quay_id) on delete cascade, -- The quay where one gets off
  from_stop_place_id varchar references target.stops (stop_place_id) on delete cascade, -- Or the stop place
  from_line_id varchar references target.lines (id) on delete cascade, -- The line
  from_journey_id varchar references target.journeys (id) on delete cascade, -- Or the journey
  to_quay_id varchar references target.stops (quay_id) on delete cascade, -- The quay where one gets on
  to_stop_place_id varchar references target.stops (stop_place_id) on delete cascade, -- Or the stop place
  to_line_id varchar references target.lines (id) on delete cascade, -- The line
  to_journey_id varchar references target.journeys (id) on delete cascade, -- Or the journey
  kind varchar, -- recommended, minimum_time, forbidden, stay_seated or reboard
  is_guaranteed boolean, -- Whether the onward journey waits
  minimum_seconds integer, -- The time that it takes
  longest_wait integer, -- How many seconds the onward journey waits at most
  priority integer -- NeTEx's Priority, where higher is better
  -- Not in GTFS: longest_wait, priority
  -- Not in flights: the whole table
);

create view target.journey_calendars as
select
    journey_id,
    bit_xor(md5_number(day_type_id)) as calendar_key
from journey_day_types
group by journey_id;
comment on view target.journey_calendars is
    'One row per journey. Those with the same day types share a calendar, so its dates are worked out once.';
comment on column target.journey_calendars.journey_id is 'The journey';
comment on column target.journey_calendars.calendar_key is 'A hash of its day types';

create view target.calendar_dates as
select distinct
    calendar_key,
    date
from (
    select
        calendar_key,
        min(journey_id) as journey_id
    from journey_calendars
    group by calendar_key
)
join journey_day_types using (journey_id)
join day_type_dates using (day_type_id);
comment on view target.calendar_dates is 'One row per calendar and date that it runs on.';
comment on column target.calendar_dates.calendar_key is 'As in journey_calendars';
comment on column target.calendar_dates.date is 'An operating date';

create view target.dated_journeys as
select
    journey_id,
    date
from journey_calendars
join calendar_dates using (calendar_key);
comment on view target.dated_journeys is 'One row per journey and date that it runs on.';
comment on column target.dated_journeys.journey_id is 'The journey';
comment on column target.dated_journeys.date is 'An operating date';
