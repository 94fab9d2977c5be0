-- One row per authority.
create table target.authorities (
  id varchar not null, -- NeTEx id
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar -- Telephone
);

-- One row per operator that has a line.
create table target.operators (
  id varchar not null, -- NeTEx id
  name varchar not null, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar -- Telephone
);

-- One row per network, which ties lines to their authority.
create table target.networks (
  id varchar not null, -- NeTEx id
  name varchar not null, -- Its name
  authority_id varchar not null -- Its authority
);

-- One row per stop that a pattern calls at.
create table target.stops (
  id varchar not null, -- NeTEx id of the ScheduledStopPoint
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  code varchar, -- The short code that travellers know
  name varchar not null, -- Its name
  quay_id varchar, -- The quay that it is assigned to
  stop_place_id varchar, -- The stop place of that quay
  stop_place_name varchar, -- The name of that stop place, if it is not the stop's
  latitude double, -- Degrees north
  longitude double -- Degrees east
);

-- One row per line.
create table target.lines (
  id varchar not null, -- NeTEx id
  source_id varchar, -- Its id in GTFS or NeTEx input, which real-time data refers to
  name varchar not null, -- Its name
  public_code varchar, -- The line number that travellers know, if it has one
  mode varchar not null, -- NeTEx transport mode
  submode varchar, -- NeTEx transport submode
  colour varchar, -- As RRGGBB
  text_colour varchar, -- As RRGGBB
  operator_id varchar not null, -- Its operator
  network_id varchar not null -- Its network
);

-- One row per sequence of stops on a line. Each is written as a Route and a JourneyPattern.
create table target.patterns (
  id varchar not null, -- NeTEx id of the JourneyPattern
  line_id varchar not null, -- Its line
  name varchar not null, -- Its name
  direction varchar -- outbound or inbound
);

-- One row per call of a pattern.
create table target.pattern_stops (
  pattern_id varchar not null, -- The pattern
  position integer not null, -- Counts from 1
  stop_id varchar not null, -- The stop
  can_board boolean not null, -- Whether travellers may get on
  can_alight boolean not null, -- Whether travellers may get off
  request_method varchar, -- How to ask for the stop, if one must: handSignal or phoneCall
  destination_id varchar -- What the sign shows from here on
);

-- One row per text on a sign.
create table target.destinations (
  id varchar not null, -- NeTEx id of the DestinationDisplay
  front_text varchar not null, -- The destination
  via_ids varchar[] not null -- The destinations that name the stops on the way
);

-- One row per airline and sequence of airports: how chains map to patterns and lines.
create table target.flight_routes (
  airline varchar not null, -- The airline's code
  stops varchar not null, -- As in chains
  airports varchar[] not null, -- The same, as a list
  first_end varchar not null, -- The end airport that comes first in the line
  second_end varchar not null, -- The other end
  pattern_id varchar not null, -- The pattern
  line_id varchar not null -- The line
);
