-- What a workspace has recorded of real time. The log and the plan are Parquet files in observations/, with a folder
-- for each day. Files of earlier formats lack some columns, which read as null.

-- One row each time a source says something new of a call, a journey or a vehicle.
create table observations.log (
  number bigint, -- Counts the log's rows from 1
  observed_at timestamptz, -- The timestamp of the response, but no later than it was received
  source varchar, -- avinor, siri, gtfs-rt or vatsim
  subject varchar, -- Tells what it is about from one response to the next
  digest varchar, -- Of what the source says, to tell whether anything has changed
  kind varchar, -- arrival, departure, journey, position or flight_plan
  journey_ref varchar, -- The source's id of the journey
  flight varchar, -- Avinor's flight number, without any suffix
  line_ref varchar, -- The source's id of the line
  service_date date, -- The journey's operating date, if the source gives it
  start_time varchar, -- GTFS-realtime's start_time
  origin_at timestamptz, -- SIRI's OriginAimedDepartureTime, or when a VATSIM pilot connected
  stop_ref varchar, -- The source's id or code of the stop
  stop_sequence bigint, -- The source's number for the call
  aimed_at timestamptz, -- The source's scheduled time
  expected_at timestamptz, -- Its estimate
  actual_at timestamptz, -- When it happened
  delay integer, -- In seconds, if the source gives it
  is_cancelled boolean, -- Whether the source says so
  platform varchar, -- The gate, belt or platform
  vehicle varchar, -- The vehicle's id, or VATSIM's callsign
  latitude double, -- Null where the source says 0,0
  longitude double, -- The same
  received_at timestamptz, -- When the response came, by our clock; null in a replay
  feed varchar, -- The airport, address or folder that it came from
  status varchar, -- no_data, passed, new_information (Avinor's code N), or gone if the source no longer lists it
  relationship varchar, -- added, duplicated or unscheduled, for a trip that the timetable lacks
  original_ref varchar, -- The trip that a duplicated one is a copy of
  direction integer, -- GTFS-realtime's direction_id
  route varchar[], -- A flight's airports after this departure or before this arrival; for VATSIM, its two ends
  replaces timestamptz, -- The scheduled time that this row of a flight had before
  altitude integer, -- In feet above the sea
  speed integer, -- In knots over the ground
  heading integer, -- In degrees
  flight_plan varchar, -- VATSIM's, as JSON, without its remarks
  recorded_at timestamptz, -- When the vehicle was at this position, if the source says so
  vehicle_label varchar, -- What travellers know the vehicle by
  bearing double, -- In degrees clockwise from north, in GTFS-realtime and SIRI
  velocity double, -- In metres a second, in GTFS-realtime
  stop_status varchar, -- incoming_at, stopped_at or in_transit_to, of a vehicle and its stop
  occupancy varchar, -- How full the vehicle is, in GTFS-realtime's words, such as few_seats_available
  line_name varchar, -- SIRI's name for a vehicle's line
  destination varchar, -- SIRI's name for where a vehicle is going
  assigned_ref varchar, -- The source's id of the quay that it assigns to the call, in place of the planned one
  boarding varchar, -- Whether travellers may get on at the call: open, closed, by_phone or on_request
  alighting varchar, -- Whether they may get off, in the same words
  is_extra_call boolean, -- Whether the source says that the call is added to its journey
  is_complete boolean, -- Whether the rows after this one of a journey list all its calls
  is_monitored boolean, -- Whether it is a call in SIRI's Stop Monitoring or Vehicle Monitoring
  visit_number integer, -- SIRI's VisitNumber, if it is above 1: which of the journey's visits to the stop is meant
  day date -- The UTC day that it was recorded on. It is not stored, but read from the name of the file's folder.
);

-- One row per call of each dated journey that was planned on the days around a recording.
create table observations.plan (
  journey_id varchar not null, -- NeTEx id of the ServiceJourney
  date date not null, -- The operating date
  position integer not null, -- Counts the journey's calls from 1
  arrives_at timestamptz, -- Null at the first stop
  departs_at timestamptz, -- Null at the last stop
  start integer, -- The journey's first departure, in seconds after the start of its service day
  time_zone varchar not null, -- The timetable's zone
  public_code varchar, -- The number that travellers know the journey by, such as WF892
  mode varchar not null, -- NeTEx transport mode
  line_id varchar not null, -- NeTEx id of its line
  line_name varchar not null, -- That line's name
  operator_id varchar not null, -- NeTEx id of its operator
  operator_name varchar not null, -- That operator's name
  stop_id varchar not null, -- NeTEx id of the ScheduledStopPoint
  stop_code varchar, -- The stop's short code, such as BOO
  stop_name varchar not null, -- The stop's name
  quay_id varchar, -- The quay that the stop is assigned to
  source_journey varchar, -- The journey's id in GTFS or NeTEx input
  source_line varchar, -- The line's id there
  source_stop varchar, -- The stop's id there
  source_sequence bigint, -- The call's stop_sequence in GTFS input
  line_code varchar, -- The line number that travellers know
  direction varchar, -- outbound or inbound
  platform_code varchar, -- The number or letter of the quay
  sign varchar, -- The destination that the vehicle shows here
  can_board boolean, -- Whether travellers may get on
  dated_id varchar, -- NeTEx id of the DatedServiceJourney, if the input has one
  template_trip varchar, -- The GTFS trip whose frequencies the journey is one run of
  is_headway boolean, -- Whether those frequencies give only a headway, and no exact times
  gtfs_trip varchar, -- The journey's trip_id in our GTFS
  gtfs_has_start boolean, -- Whether that trip has frequencies, so that an update must name its start too
  gtfs_route varchar, -- The route_id in our GTFS
  gtfs_stop varchar, -- The stop_id in our GTFS
  gtfs_sequence bigint, -- The stop_sequence in our GTFS
  is_arrival_cancelled boolean, -- Whether a dump has the leg to this stop as cancelled
  is_departure_cancelled boolean, -- Whether a dump has the leg from this stop as cancelled
  cancelled_at timestamptz, -- The timestamp of that dump, on each call of a flight with a cancelled leg
  path_id varchar -- A digest of its stops' positions and its shape; null for a flight, or if a stop has no position
);

-- One row per poll, or per replayed response. They are kept in the ledger.
create table observations.polls (
  polled_at timestamptz not null, -- When it started or, if it was replayed, the response's own timestamp
  outcome varchar not null, -- ok, partial, failed, running, or abandoned if its process died
  responses integer not null, -- How many sources answered
  changes integer not null, -- The rows that it added to the log
  bad integer not null, -- The entities that could not be read
  errors varchar[] not null, -- What went wrong
  unread integer -- The entities of a kind that is not read, such as alerts
);
