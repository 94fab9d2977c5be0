-- One row: the settings that the timetable was imported with.
create table target.import_settings (
  codespace varchar, -- The setting codespace
  time_zone varchar, -- The setting timeZone
  authority_url varchar -- The setting authorityUrl
);

-- One row: what the input says of itself.
create table target.imported_dataset (
  codespace_hint varchar, -- Text whose first three letters can serve as the codespace
  participant varchar, -- Who delivers it
  time_zone varchar, -- Its time zone
  language varchar, -- Its language
  published_at timestamp -- Its timestamp, in UTC
);

-- One row per organisation of the input.
create table target.imported_organisations (
  primary key (id),
  id varchar, -- Its id in the input
  name varchar, -- The name that travellers know
  legal_name varchar, -- The registered name
  company_number varchar, -- The number in the company register
  url varchar, -- Web site
  phone varchar -- Telephone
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
  network_name varchar -- That network's name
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
  longitude double -- Degrees east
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
  fault varchar -- Why the input rules it out, if it does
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
  sign varchar[] -- The destination and its vias, where they are given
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
  reason varchar -- The first rule that it fails
);

-- One row per imported journey that is in the timetable, with its new ids.
create table target.kept_journeys (
  primary key (journey_key),
  journey_key bigint, -- The journey
  id varchar, -- Its NeTEx id
  line_id varchar, -- Its line
  pattern_id varchar, -- Its pattern
  day_type_id varchar -- Its day type
);

-- One row per run of a GTFS trip: one, or as many as its frequencies give.
create table target.trip_runs (
  primary key (journey_key),
  journey_key bigint, -- The journey
  trip_id varchar, -- The trip
  start integer -- When the run leaves; null if the trip's own times hold
);

-- An id of the input in the Nordic form. One that has the form is kept; one that must be respelt gets a hash, so it stays distinct.
create macro target.nordic_id(codespace, type, id) as case
  when regexp_full_match(id, concat('[A-Z]{3}:', type, ':[\w-]+')) then id
  when regexp_full_match(id, '[\w-]{1,80}') then concat(codespace, ':', type, ':', id)
  when id is not null then concat(codespace, ':', type, ':', trim(regexp_replace(strip_accents(id), '[^\w-]+', '_', 'g')[1:60], '_'), '-', md5(id)[1:8])
end;

-- The days of a period, counted from 0. An open end written as the year 9999 must not become millions of rows.
create macro target.days_between(first_date, last_date, name) as case
  when last_date - first_date > 36600 then error(concat('The period of ', name, ' is longer than the limit of 100 years. Give it an earlier end.'))
  else generate_series(0, last_date - first_date)
end;

create macro target.sign_id(codespace, sign) as
  target.nordic_id(codespace, 'DestinationDisplay', array_to_string(sign, ' via '));

-- Refuses a GTFS value that is there and cannot be read. `place` is the file and column.
create macro target.gtfs_checked(value, text, place, row_number, expected) as case
  when value is not null or text is null then value
  else error(concat(split_part(place, ' ', 1), ', row ', row_number, ': ', split_part(place, ' ', 2), ' must be ', expected, ', not "', text, '".'))
end;

create macro target.gtfs_time(text, place, row_number) as target.gtfs_checked(
  case when regexp_full_match(text, '\d{1,3}:[0-5]\d(:[0-5]\d)?') then
    3600 * split_part(text, ':', 1)::integer + 60 * split_part(text, ':', 2)::integer + coalesce(try_cast(split_part(text, ':', 3) as integer), 0)
  end,
  text, place, row_number, 'a time such as 25:30:00'
);

create macro target.gtfs_date(text, place, row_number) as target.gtfs_checked(
  case when regexp_matches(text, '^\d{8}$|\d{4}-|\.\d{4}') then try_strptime(text, ['%Y%m%d', '%Y-%m-%d', '%d.%m.%Y'])::date end,
  coalesce(text, ''), place, row_number, 'a date such as 20260131'
);

create macro target.gtfs_number(text, place, row_number, least, most) as target.gtfs_checked(
  case when try_cast(replace(text, ',', '.') as double) between least and most then try_cast(replace(text, ',', '.') as double) end,
  text, place, row_number, concat('a number from ', least, ' to ', most)
);
