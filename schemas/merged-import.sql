-- One row per stop of an input of a merge.
create table target.shared_stops (
  primary key (id),
  id varchar, -- The stop
  shared_id varchar -- The stop that it becomes: itself, or another input's stop at the same quay
);

-- One row per journey in the timetable of an input of a merge.
create table target.input_journeys (
  primary key (journey_id),
  journey_id varchar, -- The journey
  input varchar, -- Its input
  calendar_id varchar, -- A hash of its day types
  first_time integer, -- Its first departure, in seconds of its operating date
  timing_key ubigint -- A hash of its times, counted from that departure
);

-- One row per calendar of an input of a merge and date that it runs on.
create table target.input_days (
  calendar_id varchar, -- The calendar
  input varchar, -- Its input
  date date, -- An operating date in that input
  start bigint -- The instant from which its times count, in seconds since 1970
);

-- One row per journey of a merge and journey of an earlier input that is the same on at least one date.
create table target.twin_journeys (
  journey_id varchar, -- The journey
  twin_id varchar, -- The earlier input's
  calendar_id varchar, -- The journey's calendar
  twin_calendar_id varchar, -- The twin's
  seconds_apart integer -- The journey's first time less the twin's, which differ if their zones or dates do
);

-- One row per journey of a merge that an earlier input has too, on some or all of its dates.
create table target.duplicate_journeys (
  primary key (journey_id),
  journey_id varchar, -- The journey
  twin_id varchar, -- The same journey in the first input that has it
  twin_input varchar, -- That input
  dates_key varchar -- Ties it to its dates
);

-- One row per date of such journeys.
create table target.duplicate_dates (
  dates_key varchar, -- The journeys
  date date, -- An operating date of theirs
  has_twin boolean -- Whether an earlier input has them on it
);

-- One row per quay of a merged timetable and input whose journeys call there.
create table target.stop_inputs (
  quay_id varchar, -- The quay
  stop_id varchar, -- Its first stop
  input varchar, -- The input
  has_flights boolean -- Whether any of those journeys is a flight
);

-- One row per walk from a quay of one input of a merge to a quay of another.
create table target.nearby_stops (
  from_stop_id varchar, -- The first stop of the quay where it starts
  to_stop_id varchar, -- That of the quay where it ends
  metres integer, -- Its length in a straight line; null if a position is missing
  minimum_seconds integer -- What a change takes with this walk
);

-- One row per name in the table that the setting transfers names, and stop that it fits.
create table target.given_stops (
  name varchar, -- The name, as it was typed
  stop_id varchar -- The stop
);

-- One row per pair of quays that a row of that table joins.
create table target.given_changes (
  line integer, -- The row's line in its file
  from_stop_id varchar, -- The first stop of the quay where one gets off
  to_stop_id varchar, -- That of the quay where one gets on
  is_forbidden boolean, -- Whether the row forbids the change
  minimum_seconds integer -- Or the time that it gives
);

-- One row per two quays at which two inputs of a merge meet.
create table target.meeting_places (
  input varchar, -- The earlier input
  stop_id varchar, -- The first stop of its quay
  other_input varchar, -- The later input
  other_stop_id varchar, -- The first stop of its quay
  kind varchar, -- shared, walk, or transfer if only the user's table joins them
  metres integer -- How far the walk is, if that is known
);

-- One row per transfer of a merge that the user's table has, or that is proposed for it.
create table target.proposed_transfers (
  from_stop varchar, -- The stop where one gets off
  to_stop varchar, -- The stop where one gets on
  minutes varchar, -- The least time that the change takes, or forbidden
  from_name varchar, -- The name of the first stop
  to_name varchar, -- That of the second
  metres integer, -- How far apart they are
  remark varchar -- Proposed, if the user's table does not have it yet
);
