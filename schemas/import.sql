-- One row: the settings that the timetable was imported with.
create table target.import_settings (
  codespace varchar, -- The setting codespace
  time_zone varchar, -- The setting timeZone
  authority_url varchar, -- The setting authorityUrl
  input varchar -- Its name, if it is one input of a merge
);

-- One row: what the input says of itself.
create table target.imported_dataset (
  codespace_hint varchar, -- Text whose first three letters can serve as the codespace
  participant varchar, -- Who delivers it
  time_zone varchar, -- Its time zone
  language varchar, -- Its language
  published_at timestamp, -- Its timestamp, in UTC
  time_zones varchar[], -- All the zones that it names
  is_synthetic boolean, -- Whether any of it is made up
  has_own_stops boolean -- Whether its stops travel with it, if their positions do not tell
);

-- One row per organisation of the input.
create table target.imported_organisations (
  primary key (id),
  id varchar, -- Its id in the input
  name varchar, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar, -- Telephone
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per line of the input.
create table target.imported_lines (
  primary key (id),
  id varchar, -- Its id in the input
  name varchar, -- Its name
  public_code varchar, -- Its number
  mode varchar, -- NeTEx transport mode
  submode varchar, -- NeTEx transport submode
  colour varchar, -- As RRGGBB
  text_colour varchar, -- As RRGGBB
  operator_id varchar, -- Its operator
  authority_id varchar, -- Its authority
  network_id varchar, -- Its network
  network_name varchar, -- That network's name
  source_id varchar, -- The id that real-time data refers to, if that is another
  place varchar, -- Where it stands in the input
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  notice_ids varchar[], -- Its notices
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per stop of the input.
create table target.imported_stops (
  primary key (id),
  id varchar, -- Its id in the input
  code varchar, -- The short code that travellers know
  name varchar, -- Its name
  quay_id varchar, -- Its quay
  stop_place_id varchar, -- Its station
  stop_place_name varchar, -- That station's name
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  source_id varchar, -- The id that real-time data refers to, if that is another
  platform_code varchar, -- The number or letter of its quay
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  zone_ids varchar[], -- Its tariff zones
  key_values json, -- A list of key and value
  gtfs json, -- What GTFS input said of it that NeTEx has no element for, such as its id
  input varchar -- In a merge, the input that it is from
);

-- One row per journey of the input.
create table target.imported_journeys (
  primary key (journey_key),
  journey_key bigint, -- Ties it to its calls
  id varchar, -- Its id in the input
  line_id varchar, -- Its line
  name varchar, -- Its name
  public_code varchar, -- The number that travellers know
  mode varchar, -- Its own mode, if it has one
  submode varchar, -- Its own submode
  operator_id varchar, -- Its own operator
  pattern_name varchar, -- The name of its pattern
  direction varchar, -- outbound or inbound
  calendar_id varchar, -- Ties it to its dates
  fault varchar, -- Why the input rules it out, if it does
  detail varchar, -- What exactly is at fault, and where
  source_id varchar, -- The id that real-time data refers to, if that is another
  place varchar, -- Where it stands in the input
  time_zone varchar, -- The zone of its dates and times
  path_id varchar, -- Ties it to its links
  block_id varchar, -- Its block
  block_code varchar, -- The code of that
  description varchar, -- What travellers are told of it
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  notice_ids varchar[], -- Its notices
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per call of an imported journey.
create table target.imported_calls (
  journey_key bigint, -- Its journey
  position integer, -- Counts from 1
  source_sequence bigint, -- Its stop_sequence in GTFS
  stop_id varchar, -- Its stop
  arrival integer, -- Seconds after noon minus 12 hours
  departure integer, -- The same
  can_board boolean, -- Whether travellers may get on
  can_alight boolean, -- Whether travellers may get off
  request_method varchar, -- How to ask for the stop, if one must
  sign varchar[], -- The destination and its vias, where they are given; empty where it goes back to the last stop
  boarding_request varchar, -- How to ask to board, if not by request_method
  alighting_request varchar, -- The same for alighting
  notice_ids varchar[] -- Its notices
);

-- One row per date of a calendar of the input.
create table target.imported_dates (
  primary key (calendar_id, date),
  calendar_id varchar, -- The calendar
  date date -- A date that it runs on
);

-- One row per imported journey that is not in the timetable.
create table target.left_out_journeys (
  primary key (journey_key),
  journey_key bigint, -- The journey
  id varchar, -- Its id in the input
  reason varchar, -- The first rule that it fails
  detail varchar, -- What exactly is at fault
  place varchar -- Where it stands in the input
);

-- One row per imported journey that is in the timetable, with its new ids; more if its zone's distance from the timetable's varies.
create table target.kept_journeys (
  primary key (id),
  journey_key bigint, -- The journey
  id varchar, -- Its NeTEx id
  line_id varchar, -- Its line
  pattern_id varchar, -- Its pattern
  day_type_id varchar, -- Its day type
  calendar_id varchar, -- Its dates in imported_dates
  shift integer -- The seconds by which its times move into the timetable's zone
);

-- One row: the time zone of the timetable.
create table target.import_zone (
  time_zone varchar, -- Empty if none is known
  replaces_own boolean, -- Whether it holds in place of the input's own
  is_by_position boolean -- Whether it was told from where the stops lie
);

-- One row per station of the input.
create table target.imported_stop_places (
  primary key (id),
  id varchar, -- Its id in the input
  code varchar, -- The short code that travellers know
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  key_values json, -- A list of key and value
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per tariff zone of the input.
create table target.imported_zones (
  primary key (id),
  id varchar, -- Its id in the input
  name varchar, -- Its name
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per notice of the input.
create table target.imported_notices (
  primary key (id),
  id varchar, -- Its id in the input
  text varchar, -- What it says
  public_code varchar -- Its mark in a timetable
);

-- One row per line that is drawn between two stops.
create table target.imported_links (
  primary key (id),
  id varchar, -- Ties it to its paths
  points double[][] -- Each as latitude and longitude
);

-- One row per hop that is drawn, of the way that some journeys take.
create table target.imported_paths (
  primary key (path_id, position),
  path_id varchar, -- The way
  position integer, -- The call that the hop starts at
  link_id varchar -- Its line
);

-- One row per journey and date that has an id of its own in the input.
create table target.imported_dated_ids (
  primary key (journey_key, date),
  journey_key bigint, -- The journey
  date date, -- The operating date
  id varchar, -- Its id in the input
  private_code varchar, -- The code that the operator knows it by
  key_values json -- A list of key and value
);

-- One row per rule for changing in the input. Of several with the same ends, the first counts.
create table target.imported_transfers (
  position bigint, -- Its place among them
  from_stop_id varchar, -- The stop where one gets off
  from_stop_place_id varchar, -- Or the station
  from_line_id varchar, -- The line
  from_journey_key bigint, -- The journey
  to_stop_id varchar, -- The stop where one gets on
  to_stop_place_id varchar, -- Or the station
  to_line_id varchar, -- The line
  to_journey_key bigint, -- The journey
  kind varchar, -- recommended, minimum_time, forbidden, stay_seated or reboard
  is_guaranteed boolean, -- Whether the onward journey waits
  minimum_seconds integer, -- The time that it takes
  longest_wait integer, -- How many seconds the onward journey waits at most
  priority integer -- NeTEx's Priority, where higher is better
);

-- One row per date of a calendar in another time zone, for each day that its journeys may then belong to.
create table target.shifted_dates (
  calendar_id varchar, -- The calendar
  time_zone varchar, -- Its zone
  own_date date, -- The date there
  same_day_shift integer, -- The seconds by which its times move, if they keep that date
  days_back integer, -- How many days earlier a journey belongs, so that no time is before the start of its day
  shift integer, -- The seconds by which they then move
  shifted_id varchar -- The calendar of the dates that move alike
);

-- One row per imported stop, with the ids and the place that it has in the timetable.
create table target.stop_quays (
  primary key (id),
  id varchar, -- Its id in the input
  stop_id varchar, -- Its ScheduledStopPoint
  quay_id varchar, -- Its quay
  stop_place_id varchar, -- Its stop place
  is_given boolean, -- Whether the quay is from the table that the setting quays names
  name varchar, -- Its name
  stop_place_name varchar, -- That of its stop place
  latitude double, -- Degrees north
  longitude double -- Degrees east
);

-- One row per stop that is at no quay of the stop register, with the one that suits it. It can be saved as the table for the setting quays.
create table target.proposed_quays (
  stop_id varchar, -- Its id in the input
  quay_id varchar, -- The quay; null if none or several suit
  stop_name varchar, -- Its name
  quay_name varchar, -- The name of the best quay nearby
  metres integer, -- How far that is
  remark varchar, -- Why no quay is proposed
  input varchar -- In a merge, the input that it is from
);

-- One row per end of an imported transfer that is in the timetable.
create table target.transfer_ends (
  position bigint, -- The transfer
  side varchar, -- from or to
  quay_id varchar, -- The quay
  stop_place_id varchar, -- Or the stop place
  line_id varchar, -- The line
  journey_id varchar -- Or the journey
);

-- One row per kind of thing that was read, and is not in the timetable.
create table target.import_losses (
  what varchar, -- The kind
  total integer -- How many there are
);

-- One row per thing that the summary tells of how the input was read.
create table target.import_notes (
  kind varchar, -- Its name
  message varchar -- What it says
);

-- One row per source row that a fix changed, deleted or added.
create table target.source_fixes (
  position integer, -- The fix's place among the fixes, from 1
  fix varchar, -- The name of its file
  table_name varchar, -- The source table
  fields json, -- The row, as it was or else as it is
  change varchar -- What the fix did
);

-- An id of the input in the Nordic form. One that has the form is kept; one that must be respelt gets a hash, so it stays distinct.
create macro target.nordic_id(codespace, type, id) as case
  when regexp_full_match(id, concat('[A-Z]{3}:', type, ':[\w-]+')) then id
  when regexp_full_match(id, '[\w-]{1,80}') then concat(codespace, ':', type, ':', id)
  when id is not null then concat(codespace, ':', type, ':', trim(regexp_replace(strip_accents(id), '[^\w-]+', '_', 'g')[1:60], '_'), '-', md5(id)[1:8])
end;

create macro target.nordic_ids(codespace, type, ids) as [target.nordic_id(codespace, type, each) for each in ids];

-- The schema takes few things for an address that a browser does not, but it has no room for a lone % or a second #.
create macro target.web_address(text) as
  regexp_replace(regexp_replace(replace(replace(replace(text, ' ', '%20'), '[', '%5B'), ']', '%5D'), '%([^0-9A-Fa-f]|.[^0-9A-Fa-f]|.?$)', '%25\1', 'g'), '(#.*)#', '\1%23', 'g');

-- In days. An open end written as the year 9999 must not become millions of rows.
create macro target.longest_period() as 36600;

-- The days of a period, counted from 0.
create macro target.days_between(first_date, last_date, name) as case
  when last_date - first_date > target.longest_period() then error(concat('The period of ', name, ' is longer than the limit of 100 years. Give it an earlier end.'))
  else generate_series(0, last_date - first_date)
end;

create macro target.sign_id(codespace, sign) as
  target.nordic_id(codespace, 'DestinationDisplay', array_to_string(sign, ' via '));

-- The id that the input gave an object which has had to be told apart from another.
create macro target.as_given(id) as regexp_replace(id, '-in-[0-9a-f]{6}$', '');

create macro target.told_apart(id, origin) as concat(id, '-in-', md5(origin)[1:6]);

-- The zone that an object's times are read in, by its own if it has one.
create macro target.zone_of(own_zone) as
  (select if(replaces_own, import_zone.time_zone, coalesce(own_zone, import_zone.time_zone)) from target.import_zone);

create macro target.is_national_quay(id) as regexp_full_match(id, 'NSR:Quay:\d+');

-- Such as "3 journeys".
create macro target.counted(total, noun) as concat(format('{:,}', total::bigint), ' ', noun, if(total = 1, '', 's'));

-- JSON without its nulls, and null if that leaves nothing.
create macro target.filled(object) as nullif(json_merge_patch('{}', to_json(object))::varchar, '{}')::json;
