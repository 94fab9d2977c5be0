-- One row per stop of an input of a merge.
create table target.shared_stops (
  primary key (id),
  id varchar, -- The stop
  shared_id varchar -- The stop that it becomes: itself, or another input's stop at the same quay
);
