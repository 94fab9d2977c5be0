-- One row each time a source says something new of a call, a journey or a vehicle.
create table observations.log (
  number bigint, -- Counts the log's rows from 1
  observed_at timestamptz, -- The timestamp of the response
  source varchar, -- avinor, siri or gtfs-rt
  subject varchar, -- Tells what it is about from one response to the next
  digest varchar, -- Of the columns that follow, to tell whether anything has changed
  kind varchar, -- arrival, departure, journey or position
  journey_ref varchar, -- The source's id of the journey
  flight varchar, -- The flight number, without any suffix
  line_ref varchar, -- The source's id of the line
  service_date date, -- The journey's operating date, if the source gives it
  start_time varchar, -- GTFS-realtime's start_time
  origin_at timestamptz, -- SIRI's OriginAimedDepartureTime
  stop_ref varchar, -- The source's id or code of the stop
  stop_sequence bigint, -- The source's number for the call
  aimed_at timestamptz, -- The source's scheduled time
  expected_at timestamptz, -- Its estimate
  actual_at timestamptz, -- When it happened
  delay integer, -- GTFS-realtime's delay, in seconds
  is_cancelled boolean, -- Whether the source says so
  platform varchar, -- The gate, belt or platform
  vehicle varchar, -- The vehicle's id
  latitude double, -- Null where the source says 0,0
  longitude double -- The same
);
