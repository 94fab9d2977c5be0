-- The state of real time, which follows from the log and the plan. It is Parquet files in observations/, in the folders
-- state/, flights/, matches/, paths/ and trails/. Instants are milliseconds here, as they are in TypeScript.

-- The fields of an arrival or a departure. A source says those from `scheduled` to `observedAt`, and
-- realtime/state/settle.ts works out the last three from them.
create table live_event (
  aimed bigint not null, -- The timetable's time or, for an extra journey, the source's
  scheduled bigint, -- The source's own scheduled time, if that is another
  predicted bigint, -- The source's last estimate, which stays after a cancellation
  actual bigint, -- When it happened
  isSkipped boolean not null, -- Whether the source or the dump says that it is cancelled
  isSkippedByJourney boolean, -- True if an update of the whole journey says so, which a monitored call cannot take back
  hasNoData boolean not null, -- Whether the source says that it knows nothing from here on
  isPassed boolean not null, -- Whether the vehicle has gone on, so that the estimate was the last
  platform varchar, -- The gate, belt or platform
  observedAt bigint, -- When a source last spoke of it
  expected bigint, -- When it will happen; null if that is unknown, or it is cancelled or has happened
  isCancelled boolean not null, -- Whether it will not happen
  isContradictory boolean not null -- Whether the source's time does not fit with its other times
);

-- The fields of a stop that a call is moved to.
create table live_stop (
  stopId varchar not null, -- NeTEx id of the ScheduledStopPoint
  quayId varchar, -- The quay that the stop is assigned to
  code varchar, -- The stop's short code
  name varchar not null, -- The stop's name
  platformCode varchar, -- The number or letter of the quay
  sourceStop varchar, -- The stop's id in GTFS or NeTEx input
  gtfsStop varchar not null -- Its stop_id in our GTFS
);

-- The fields of a call.
create table live_call (
  position integer not null, -- Counts the journey's calls from 1
  stopId varchar not null, -- NeTEx id of the ScheduledStopPoint
  quayId varchar, -- The quay that the stop is assigned to
  code varchar, -- The stop's short code, such as BOO
  name varchar not null, -- The stop's name
  platformCode varchar, -- The number or letter of the quay
  sourceStop varchar, -- The stop's id in GTFS or NeTEx input
  gtfsStop varchar not null, -- Its stop_id in our GTFS
  sourceSequence bigint not null, -- The call's stop_sequence in GTFS input
  gtfsSequence bigint not null, -- Its stop_sequence in our GTFS
  sign varchar, -- The destination that the vehicle shows here
  onward varchar[], -- The names of the airports that a flight leads to from here, also beyond its last call
  canBoard boolean not null, -- Whether the timetable lets travellers get on
  boarding varchar, -- What a source says of that: open, closed, by_phone or on_request
  alighting varchar, -- What it says of getting off, in the same words
  assignedStop live_stop, -- The stop that a source has moved the call to, such as another quay of its station
  isMovedByJourney boolean, -- True if its quay or platform is from an update of the whole journey
  isAdded boolean, -- True if a source has added the call to a journey
  plannedPosition integer, -- Its position in the plan, if added calls may have changed that
  arrival live_event, -- Null at the first stop, and where an extra flight has no time
  departure live_event -- Null at the last stop, and where an extra flight has no time
);

-- One row per dated journey of which something is known.
create table state_rows (
  id varchar not null, -- NeTEx id of the ServiceJourney
  date date not null, -- The operating date
  code varchar, -- The number that travellers know it by, such as WF892
  timeZone varchar not null, -- The timetable's zone
  lineId varchar not null, -- NeTEx id of its line
  lineName varchar not null, -- That line's name
  lineCode varchar, -- The line number that travellers know
  operatorId varchar not null, -- NeTEx id of its operator
  operator varchar not null, -- That operator's name
  mode varchar not null, -- NeTEx transport mode
  gtfsRoute varchar not null, -- Its route_id in our GTFS
  gtfsTrip varchar not null, -- Its trip_id in our GTFS
  gtfsStart varchar, -- Its start as HH:MM:SS, if that trip has frequencies
  isHeadway boolean not null, -- Whether those frequencies give only a headway, and no exact times
  isExtra boolean not null, -- Whether the timetable lacks it
  isAbroad boolean not null, -- Whether it is an extra flight to or from an airport that is not listed
  hasSchedule boolean not null, -- False for an extra journey whose aimed times are only its first estimates
  source varchar, -- The source that last spoke of it
  sourceDate date, -- The date that SIRI or GTFS-realtime last gave it, which may be its calendar date
  isListed boolean not null, -- False before a source lists it, and once the source has stopped listing it
  recordedAt bigint, -- When something new was last known of it; null if nothing is known
  calls live_call[] not null -- In the order of travel
);

-- One row per flight on VATSIM. Its track is the positions in the log that are matched to it.
create table flight_rows (
  id varchar not null, -- Its callsign, and when it was first seen
  date date not null, -- The UTC day that it was first seen on
  callsign varchar not null, -- Its callsign
  route varchar[], -- The two airports of its flight plan
  flightPlan varchar, -- As JSON, without its remarks
  connectedAt bigint, -- When its pilot last connected
  firstAt bigint not null, -- When it was first seen
  lastAt bigint not null, -- When it last changed
  firstNumber bigint not null, -- The number of its first row in the log
  lastNumber bigint not null, -- The number of its last row there
  firstPoint double[], -- Its first latitude and longitude
  lastPoint double[], -- Its last latitude and longitude
  hasFlown boolean not null, -- Whether it has ever been at flying speed
  isFlying boolean not null -- Whether it is at flying speed now
);

-- One row per row of the log, with what that row was found to be about when it was recorded.
create table match_rows (
  number bigint not null, -- The row's number in the log
  kind varchar not null, -- As in the log
  journey_id varchar, -- The journey, or the flight on VATSIM
  date date, -- That journey's operating date
  position integer, -- The call
  is_matched boolean not null, -- Whether its journey was found and, for an arrival or a departure, its call too
  is_assigned boolean not null, -- Whether it names any journey; a vehicle may be on none
  is_contradictory boolean not null, -- Whether its stop and sequence number disagree, or its time and the others do
  day date -- The UTC day that it was saved on. It is not stored, but read from the name of the file's folder.
);

-- One row per call of a path, which is the way that some of the plan's journeys take. Each path is stored once.
create table path_rows (
  path_id varchar not null, -- A digest of its points
  position integer not null, -- Counts its calls from 1
  point double[] not null, -- The stop's latitude and longitude
  points double[][] -- The shape from there to the next stop; null if it is not drawn
);

-- The fields of an arrival or a departure that is inferred from a vehicle's positions.
create table passing (
  position integer not null, -- The call, as the plan counts it
  kind varchar not null, -- arrival or departure
  passedAt bigint not null, -- When it happened
  uncertainty integer not null -- The seconds by which that may be wrong, either way
);

-- One row each time the trail of a dated journey is saved. A trail is the positions that were reported for a journey.
-- The row with the highest version counts.
create table trail_rows (
  id varchar not null, -- NeTEx id of the ServiceJourney
  date date not null, -- The operating date
  version bigint not null, -- Counts the saves of the state
  number bigint not null, -- The last row of the log that the state then had
  closedAt bigint, -- The instant after which no position counts, if that had passed
  outcome varchar not null, -- followed, not_followed or several_vehicles
  vehicles varchar[] not null, -- Those that ran it or, if it was not followed, those that reported it
  delay integer, -- How many seconds late it was when it was first seen to move
  passings passing[] not null -- Its inferred times, in the order of travel
);
