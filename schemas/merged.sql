-- The source store of a merge. The first statement stands for a copy of each timetable table, such as merged_lines.
-- Takes columns from: schemas/timetable.sql

-- The rows of target.* in each input.
create table source.merged_* (
  like target.*,
  file varchar -- The input that it is from
);

-- One row per input of a merge.
create table source.merged_inputs (
  position integer, -- Its place among them, from 1
  file varchar, -- Its name
  format varchar -- What it was
);

-- One row per journey of a GTFS or NeTEx input of a merge.
create table source.merged_origins (
  file varchar, -- The input
  journey_id varchar references source.merged_journeys (id), -- The journey that it became; null if it was left out
  source_id varchar, -- Its id in the input
  line_id varchar, -- That of its line
  public_code varchar, -- The number that travellers know
  place varchar, -- Where it stands in the input
  reason varchar, -- Why it was left out
  detail varchar -- What exactly was at fault
);
