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
  status varchar, -- no_data, passed, new_information for Avinor's code N, or gone if the source has stopped listing it
  relationship varchar, -- added, duplicated or unscheduled, for a trip that the timetable lacks
  original_ref varchar, -- The trip that a duplicated one is a copy of
  direction integer, -- GTFS-realtime's direction_id
  route varchar[], -- A flight's airports after this departure or before this arrival; for VATSIM, its two ends
  replaces timestamptz, -- The scheduled time that this row of a flight had before
  altitude integer, -- In feet above the sea
  speed integer, -- In knots over the ground
  heading integer, -- In degrees
  flight_plan varchar -- VATSIM's, as JSON, without its remarks
);
