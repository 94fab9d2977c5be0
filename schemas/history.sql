-- The columns of the Parquet files in a workspace's history/, in format 3. They are written and read by these lists.
-- The files of an earlier format lack some columns, which are then read as null.
-- `dump_date` is in the name of a file's folder, as in dumps/dump_date=2026-01-12/, and not in the file.

-- One row per dump. Each is a file of dumps/, or of _new_dumps/ until the dump is folded.
create table history_files.dumps (
  dump varchar not null, -- Its name
  dump_time timestamptz not null, -- The timestamp of its feed
  first_departure timestamptz, -- The start of the time that it covers
  last_departure timestamptz, -- The end
  missing_airports varchar[] not null, -- Those whose data it lacks
  uncovered_airports varchar[] not null, -- Those that the feed may be silent about at any time
  unseen varchar[] not null, -- The airports and ends of legs that it cannot say are gone
  feed varchar, -- scheduled or status
  is_synthetic boolean, -- Whether it is made up
  first_date date, -- The first local date that it lists or covers
  last_date date, -- The last
  listing varchar not null, -- A digest of its legs, their journeys and the facts above, which names its other files
  legs_digest varchar not null, -- A digest of its legs alone
  settings varchar, -- The settings and tables that its timetable was made with, as JSON
  replaces varchar, -- The name that the dump had before, if it has been renamed
  dump_date date not null -- The UTC date of its feed
);

-- One row per leg of a dump, published or cancelled. A file of _new/ has them until the dump is folded.
create table history_files.listings (
  flight varchar not null, -- Airline and number
  date date not null, -- The local date of departure
  origin varchar not null, -- The airport of departure
  destination varchar not null, -- The airport of arrival
  departs_at timestamp not null, -- UTC
  arrives_at timestamp not null, -- UTC
  is_cancelled boolean not null, -- Whether the feed marks it as cancelled
  airline varchar not null, -- The airline's code
  suffix varchar not null, -- Empty if there is none
  journey_id varchar, -- Its ServiceJourney in the dump's delivery
  aircraft_type varchar, -- Such as DH1, if the feed gives it
  seats integer -- In all classes, if the feed gives them
);

-- One row each time that a leg changes, or a dump starts or stops listing it. Each dump has a file of changes/.
create table history_files.changes (
  listing varchar not null, -- The dump's, as in history_files.dumps
  flight varchar not null, -- Airline and number
  date date not null, -- The date of departure, in Oslo
  origin varchar not null, -- The airport of departure
  turn integer not null, -- Tells apart the flight's departures from there that day; below zero for a stray row
  dump_time timestamptz not null, -- The timestamp of the dump's feed
  change varchar, -- As in history.changes; null if it is none of those
  status varchar not null, -- scheduled, cancelled, withdrawn or in_doubt
  is_listed boolean not null, -- Whether the dump lists it
  destination varchar not null, -- The airport of arrival
  departs_at timestamptz not null, -- When it leaves
  arrives_at timestamptz not null, -- When it lands
  old_departs_at timestamptz, -- When it left before
  old_arrives_at timestamptz, -- When it landed before
  airline varchar not null, -- The airline's code
  suffix varchar not null, -- Empty if there is none
  journey_id varchar, -- Its ServiceJourney in that dump's delivery
  aircraft_type varchar, -- Such as DH1, if the feed gives it
  seats integer, -- In all classes, if the feed gives them
  old_aircraft_type varchar, -- The type before
  old_seats integer -- The seats before
);

-- One row per dump that has lost more flights than publishing would allow. Each is a file of verdicts/.
create table history_files.verdicts (
  listing varchar not null, -- The dump's, as in history_files.dumps
  loss varchar not null, -- What it has lost, in words
  is_refused boolean not null, -- False once each of its losses has lasted long enough to be taken as real
  standing varchar not null -- JSON: for each airline, airport or network, the position of the dump where its loss began
);
