-- The source store of a GTFS feed. formats/gtfs/load.ts reads exactly the columns that are named here, and counts the
-- values of any other column as not carried. A `references` here is no constraint: formats/references/ counts those
-- that find nothing.

-- One row per row of agency.txt, as text.
create table source.gtfs_agency (
  row_number integer, -- Its place below the header, from 1
  agency_id varchar, -- As in GTFS
  agency_name varchar, -- As in GTFS
  agency_url varchar, -- As in GTFS
  agency_timezone varchar, -- As in GTFS
  agency_lang varchar, -- As in GTFS
  agency_phone varchar -- As in GTFS
);

-- One row per row of stops.txt, as text.
create table source.gtfs_stops (
  row_number integer, -- Its place below the header, from 1
  stop_id varchar, -- As in GTFS
  stop_code varchar, -- As in GTFS
  stop_name varchar, -- As in GTFS
  stop_lat varchar, -- As in GTFS
  stop_lon varchar, -- As in GTFS
  location_type varchar, -- As in GTFS
  parent_station varchar references source.gtfs_stops (stop_id), -- As in GTFS
  stop_desc varchar, -- As in GTFS
  stop_url varchar, -- As in GTFS
  zone_id varchar, -- As in GTFS
  platform_code varchar, -- As in GTFS
  wheelchair_boarding varchar, -- As in GTFS
  surplus varchar -- The first value beyond the header's last column, which makes the row unusable
);

-- One row per row of routes.txt, as text.
create table source.gtfs_routes (
  row_number integer, -- Its place below the header, from 1
  route_id varchar, -- As in GTFS
  agency_id varchar references source.gtfs_agency (agency_id), -- As in GTFS
  route_short_name varchar, -- As in GTFS
  route_long_name varchar, -- As in GTFS
  route_type varchar, -- As in GTFS
  route_color varchar, -- As in GTFS
  route_text_color varchar, -- As in GTFS
  route_desc varchar, -- As in GTFS
  route_url varchar, -- As in GTFS
  surplus varchar -- The first value beyond the header's last column, which makes the row unusable
);

-- One row per row of trips.txt, as text.
create table source.gtfs_trips (
  row_number integer, -- Its place below the header, from 1
  trip_id varchar, -- As in GTFS
  route_id varchar references source.gtfs_routes (route_id), -- As in GTFS
  service_id varchar references source.gtfs_calendar (service_id), -- As in GTFS
  trip_headsign varchar, -- As in GTFS
  trip_short_name varchar, -- As in GTFS
  direction_id varchar, -- As in GTFS
  block_id varchar, -- As in GTFS
  shape_id varchar references source.gtfs_shapes (shape_id), -- As in GTFS
  wheelchair_accessible varchar, -- As in GTFS
  bikes_allowed varchar, -- As in GTFS
  surplus varchar -- The first value beyond the header's last column, which makes the row unusable
);

-- One row per row of stop_times.txt, as text.
create table source.gtfs_stop_times (
  row_number integer, -- Its place below the header, from 1
  trip_id varchar references source.gtfs_trips (trip_id), -- As in GTFS
  stop_sequence varchar, -- As in GTFS
  stop_id varchar references source.gtfs_stops (stop_id), -- As in GTFS
  arrival_time varchar, -- As in GTFS
  departure_time varchar, -- As in GTFS
  stop_headsign varchar, -- As in GTFS
  pickup_type varchar, -- As in GTFS
  drop_off_type varchar, -- As in GTFS
  shape_dist_traveled varchar, -- As in GTFS
  start_pickup_drop_off_window varchar, -- As in GTFS
  surplus varchar, -- The first value beyond the header's last column, which makes the row unusable
  end_pickup_drop_off_window varchar, -- As in GTFS
  start_pickup_dropoff_window varchar, -- The spelling of the drafts of GTFS-Flex
  location_id varchar, -- As in GTFS
  location_group_id varchar -- As in GTFS
);

-- One row per row of calendar.txt, as text.
create table source.gtfs_calendar (
  row_number integer, -- Its place below the header, from 1
  service_id varchar, -- As in GTFS
  monday varchar, -- As in GTFS
  tuesday varchar, -- As in GTFS
  wednesday varchar, -- As in GTFS
  thursday varchar, -- As in GTFS
  friday varchar, -- As in GTFS
  saturday varchar, -- As in GTFS
  sunday varchar, -- As in GTFS
  start_date varchar, -- As in GTFS
  end_date varchar -- As in GTFS
);

-- One row per row of calendar_dates.txt, as text.
create table source.gtfs_calendar_dates (
  row_number integer, -- Its place below the header, from 1
  service_id varchar references source.gtfs_calendar (service_id), -- As in GTFS
  date varchar, -- As in GTFS
  exception_type varchar -- As in GTFS
);

-- One row per row of frequencies.txt, as text.
create table source.gtfs_frequencies (
  row_number integer, -- Its place below the header, from 1
  trip_id varchar references source.gtfs_trips (trip_id), -- As in GTFS
  start_time varchar, -- As in GTFS
  end_time varchar, -- As in GTFS
  headway_secs varchar, -- As in GTFS
  exact_times varchar -- As in GTFS
);

-- One row per row of shapes.txt, as text.
create table source.gtfs_shapes (
  row_number integer, -- Its place below the header, from 1
  shape_id varchar, -- As in GTFS
  shape_pt_sequence varchar, -- As in GTFS
  shape_pt_lat varchar, -- As in GTFS
  shape_pt_lon varchar, -- As in GTFS
  shape_dist_traveled varchar -- As in GTFS
);

-- One row per row of transfers.txt, as text.
create table source.gtfs_transfers (
  row_number integer, -- Its place below the header, from 1
  from_stop_id varchar references source.gtfs_stops (stop_id), -- As in GTFS
  to_stop_id varchar references source.gtfs_stops (stop_id), -- As in GTFS
  from_route_id varchar references source.gtfs_routes (route_id), -- As in GTFS
  to_route_id varchar references source.gtfs_routes (route_id), -- As in GTFS
  from_trip_id varchar references source.gtfs_trips (trip_id), -- As in GTFS
  to_trip_id varchar references source.gtfs_trips (trip_id), -- As in GTFS
  transfer_type varchar, -- As in GTFS
  min_transfer_time varchar -- As in GTFS
);

-- One row per route type, or range of them, with its NeTEx mode.
create table source.gtfs_route_types (
  first_type integer, -- The first of the range
  last_type integer, -- The last
  mode varchar, -- NeTEx transport mode
  submode varchar -- NeTEx transport submode
);
