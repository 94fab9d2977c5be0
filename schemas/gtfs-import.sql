-- The working tables and the macros of the SQL in formats/gtfs/import/.

-- One row per run of a GTFS trip: one, or as many as its frequencies give.
create table target.trip_runs (
  primary key (journey_key),
  journey_key bigint, -- The journey
  trip_id varchar, -- The trip
  start integer, -- When the run leaves; null if the trip's own times hold
  frequency varchar -- The row of frequencies.txt that gives it, as start, end, headway and exact_times
);

-- One row per GTFS trip, route or service whose dates, times or stops an unknown reference puts in doubt.
create table target.feed_doubts (
  kind varchar, -- trip, route or service
  id varchar, -- Its id
  detail varchar -- The reference and its place
);

-- One row per GTFS trip that a flaw in the feed rules out, with the first such flaw.
create table target.flawed_trips (
  primary key (trip_id),
  trip_id varchar, -- The trip
  reason varchar, -- unreadable, ambiguous or unknown_reference
  detail varchar -- The flaw and its place
);

-- One row per time of a GTFS trip that is written as on the clock, though the trip has passed midnight.
create table target.clock_wraps (
  primary key (row_number),
  row_number integer, -- The row of stop_times.txt
  trip_id varchar, -- The trip
  arrival_shift integer, -- The seconds to add to its arrival
  departure_shift integer -- The seconds to add to its departure
);

-- One row per GTFS trip that has a shape, with the path that the shape and its stops make.
create table target.trip_paths (
  primary key (trip_id),
  trip_id varchar, -- The trip
  path_id varchar, -- The same for all trips with that shape and those stops
  shape_id varchar -- The shape
);

-- One row per GTFS trip with a sign at one of its ends that the timetable has no place for.
create table target.trip_signs (
  primary key (trip_id),
  trip_id varchar, -- The trip
  has_other_first_sign boolean, -- Whether its first stop's sign is not its trip_headsign
  own_last_sign varchar, -- Its last stop's sign, if that is not the one before
  lacks_last_sign boolean -- Whether its last stop has none, though the one before has
);

-- The key of a run of a trip, which is made of the trip's row in trips.txt and the second at which the run leaves.
create macro target.gtfs_journey_key(trip_row, start) as trip_row * 10000000::bigint + coalesce(start, 0);

-- The row of trips.txt that such a key was made from.
create macro target.gtfs_trip_row(journey_key) as journey_key // 10000000;

-- Each macro below reads the text of a GTFS field, and gives null for a value that cannot be read.

-- A time such as 25:30:00 or 7:05, in seconds.
create macro target.gtfs_time(text) as
    case
        when regexp_full_match(text, '\d{1,3}:[0-5]\d(:[0-5]\d)?') then epoch(text::interval)::integer
    end;

-- A date such as 20260131, or as a spreadsheet may have saved it: 2026-01-31 or 31.01.2026.
create macro target.gtfs_date(text) as
    case
        when regexp_matches(text, '^\d{8}$|\d{4}-|\.\d{4}')
            then try_strptime(text, ['%Y%m%d', '%Y-%m-%d', '%d.%m.%Y'])::date
    end;

-- A number within a range, with a decimal point or a decimal comma.
create macro target.gtfs_number(text, least, most) as
    case
        when try_cast(replace(text, ',', '.') as double) between least and most
            then try_cast(replace(text, ',', '.') as double)
    end;

-- The rows of stops.txt, with both coordinates blank where they are a placeholder such as 0, 0.
create macro target.gtfs_stops_without_placeholders() as table
with judged as (
    select
        *,
        is_placeholder(target.gtfs_number(stop_lat, -90, 90), target.gtfs_number(stop_lon, -180, 180))
            as has_placeholder
    from source.gtfs_stops
)

select
    * replace (
        if(has_placeholder, null, stop_lat) as stop_lat,
        if(has_placeholder, null, stop_lon) as stop_lon
    )
from judged;

-- GTFS's 1 for accessible and 2 for not accessible, in the words of the timetable.
create macro target.gtfs_wheelchair(text) as
    case target.gtfs_number(text, 1, 2)
        when 1 then 'true'
        when 2 then 'false'
    end;
