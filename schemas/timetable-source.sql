-- One row per quay or stop place that a NeTEx delivery describes.
create table source.places (
  id varchar, -- Its id
  stop_place_id varchar, -- The stop place of a quay
  name varchar, -- Its name
  latitude double, -- Degrees north
  longitude double -- Degrees east
);

-- One row per kind of thing in the input that the timetable tables have no place for.
create table source.not_carried (
  what varchar, -- The element, file or column
  total integer -- How many there are
);
