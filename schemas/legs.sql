-- One row: what the flight stages need to know of the timetable before it has its row in dataset.
create table target.flight_dataset (
  codespace varchar not null, -- The first part of every id
  time_zone varchar not null -- The zone of all dates and passing times
);

-- One row per source row and fix that changed or deleted it.
create table target.row_fixes (
  row_id integer not null, -- The source row
  position integer not null, -- The fix's place in the setting, from 1
  fix varchar not null, -- The name of its file
  change varchar not null -- Each field with its old and new value, or the word deleted
);

-- One row per source row that fixes have changed, with the fields that legs are made from.
create table target.fixed_rows (
  row_id integer not null, -- The source row
  airline varchar, -- As in source.scheduled_rows
  flight_number varchar, -- As in source.scheduled_rows
  suffix varchar, -- As in source.scheduled_rows
  date_of_operation varchar, -- As in source.scheduled_rows
  origin varchar, -- As in source.scheduled_rows
  std varchar, -- As in source.scheduled_rows
  std_days varchar, -- As in source.scheduled_rows
  destination varchar, -- As in source.scheduled_rows
  sta varchar, -- As in source.scheduled_rows
  sta_days varchar, -- As in source.scheduled_rows
  service_type varchar, -- As in source.scheduled_rows
  cancelled varchar, -- As in source.scheduled_rows
  root_airport varchar, -- As in source.status_rows
  unique_id varchar, -- As in source.status_rows
  flight_id varchar, -- As in source.status_rows
  schedule_time varchar, -- As in source.status_rows
  arr_dep varchar, -- As in source.status_rows
  airport varchar, -- As in source.status_rows
  via_airport varchar, -- As in source.status_rows
  status_code varchar -- As in source.status_rows
);

-- One row per row of the status feed, with its text parsed.
create table target.status_events (
  primary key (row_id),
  row_id integer not null, -- The source row
  side varchar, -- departure or arrival
  unique_id varchar, -- Shared by the two rows of a leg
  airline varchar, -- The airline's code
  flight_number varchar, -- Without airline and suffix
  suffix varchar, -- Empty if there is none
  airport varchar, -- Where it takes place
  other_end varchar, -- The next stop after a departure, the stop before an arrival
  scheduled_at timestamp, -- UTC
  is_cancelled boolean, -- Whether its status is C
  unreadable varchar -- Which field could not be read, if any
);

-- One row per source row of either feed, as the leg that it describes.
create table target.listings (
  primary key (row_id),
  row_id integer not null, -- The source row
  side varchar, -- both in the scheduled feed; departure or arrival in the status feed
  airline varchar, -- The airline's code
  flight_number varchar, -- Without airline and suffix
  suffix varchar, -- Empty if there is none
  origin varchar, -- Airport of departure
  destination varchar, -- Airport of arrival
  departs_at timestamp, -- UTC; null for an arrival without a partner
  arrives_at timestamp, -- UTC; null for a departure without a partner
  service_type varchar, -- J for all rows of the status feed, which names none
  is_cancelled boolean, -- Whether the row, or its partner, says so
  unreadable varchar, -- Which field could not be read, if any
  aircraft_type varchar, -- Such as DH1. Only the scheduled feed gives it.
  aircraft_configuration varchar -- Its seats by class, such as C12M168VV32N2
);

-- One row per date of each of the user's extra flights, within the dump's span. Each also has a row in listings.
create table target.extra_legs (
  primary key (row_id),
  row_id integer not null, -- Counts on from the dump's last row
  file varchar not null, -- The table's file
  line integer not null, -- The flight's line there
  departs_at timestamp not null, -- UTC
  arrives_at timestamp not null, -- UTC
  is_cancelled boolean not null, -- Whether the feed says so
  repeated_row_id integer, -- A row of the feed that gives the same leg whole, and stands for it
  completed_row_ids integer[] not null -- Rows of the feed that give one end of it, and so its time
);

-- One row per source row that is in no leg.
create table target.dropped_rows (
  primary key (row_id),
  row_id integer not null, -- The source row
  reason varchar not null, -- The first rule that it fails
  detail varchar -- The value that failed it
);

-- One row per leg that is published: one take-off and landing of a flight, on one date.
create table target.legs (
  primary key (leg_id),
  leg_id integer not null references target.listings (row_id), -- The source row that gives its departure
  arrival_row_id integer not null, -- The source row that gives its arrival: the same one in the scheduled feed
  airline varchar not null, -- The airline's code
  flight_number varchar not null, -- Without airline and suffix
  suffix varchar not null, -- Empty if there is none
  origin varchar not null, -- Airport of departure
  destination varchar not null, -- Airport of arrival
  departs_at timestamp not null, -- UTC
  arrives_at timestamp not null -- UTC
);

-- One row per leg that takes off while another leg of its flight is in the air. Both are published.
create table target.overlapping_legs (
  primary key (leg_id),
  leg_id integer not null references target.legs (leg_id), -- The later leg
  other_leg_id integer not null references target.legs (leg_id) -- The leg that had not landed
);

-- One row per listed airport whose own rows may be missing, since other airports' rows have flights to or from it.
create table target.airport_gaps (
  primary key (airport),
  airport varchar not null, -- The airport whose rows may be missing
  row_count integer not null, -- Arrivals with no departures to go with them, or status rows without a partner
  is_absent boolean not null -- Whether the dump has no departure from it at all
);

-- Seconds after midnight of a time such as 07:05, 7.05 or 08:05:00+01:00, before its offset is applied.
create macro target.clock_seconds(text) as case
  when regexp_full_match(
    text,
    '(?i)([01]?\d|2[0-3])[:.][0-5]\d([:.][0-5]\d(\.\d+)?)? ?(Z|UTC|[+-](0\d|1[0-4])(:?[0-5]\d)?)?'
  )
  then epoch(try_cast(replace(regexp_extract(text, '^\d+([:.]\d\d){1,2}'), '.', ':') as time))::integer
end;

-- Seconds east of UTC of an offset such as +01:00, -0330 or +01. Empty text is UTC.
create macro target.zone_seconds(zone) as case
  when zone = '' then 0
  else (zone[1] || '1')::integer
    * (3600 * zone[2:3]::integer + 60 * coalesce(try_cast(replace(zone, ':', '')[4:5] as integer), 0))
end;

-- Seconds east of UTC of the offset that a time ends with; 0 if it ends with Z or has none.
create macro target.clock_zone(text) as target.zone_seconds(regexp_extract(text, '[+-]\d\d(:?\d\d)?$'));

-- A date such as 2026-01-31 or 31.1.2026. With slashes either day or month could come first, so that is no date.
create macro target.feed_date(text) as case
  when regexp_full_match(text, '(?i)(19|20)\d\d-\d\d-\d\d(T00:00:00)?(Z|[+-]\d\d:\d\d)?')
    then try_cast(text[1:10] as date)
  when regexp_full_match(text, '\d\d?\.\d\d?\.(19|20)\d\dZ?')
    then try_strptime(rtrim(text, 'Z'), '%d.%m.%Y')::date
end;

-- The UTC instant of a time such as 2026-01-12T07:05:00Z.
create macro target.feed_instant(text) as
  target.feed_date(text[1:10]) + to_seconds(target.clock_seconds(text[12:]) - target.clock_zone(text[12:]));

-- The days in a variation: 0, 1, 2, or M1 for the day before.
create macro target.variation_days(text) as case
  when regexp_full_match(text, '(?i)[M+-]?\d') then replace(upper(text), 'M', '-')::integer
end;

-- The distance between two rows that have a position, such as airports.
create macro target.kilometres(a, b) as metres_between(a.latitude, a.longitude, b.latitude, b.longitude) / 1000;

-- One row per airport whose own data looks missing, by the evidence of at least `least_rows` rows from other airports.
-- `sign` says what shows it, and `is_covered` whether Avinor's feeds can be relied on to answer for the airport.
create macro target.large_gaps(least_rows) as table
select
  airport_gaps.*,
  is_covered,
  is_status_feed,
  case
    -- The status feed has a row for each end of a leg, and those two are partners.
    when is_status_feed then counted(row_count, 'row') || ' without a partner point at it'
    when is_absent then counted(row_count, 'arrival') || ' but no departures'
    else counted(row_count, 'arrival') || ' in a period with no departures'
  end as sign
from target.airport_gaps
join source.airports on iata = airport
cross join (select bool_or(feed = 'status') as is_status_feed from source.dump_files)
where row_count >= least_rows;
