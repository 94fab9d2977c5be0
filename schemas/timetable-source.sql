-- The source tables that every input of a timetable has, whether it is GTFS, NeTEx or a merge.

-- One row per quay or stop place that a NeTEx delivery describes.
create table source.places (
  id varchar, -- Its id
  stop_place_id varchar references source.places (id), -- The stop place of a quay
  name varchar, -- Its name
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  file varchar, -- The file that it stands in
  version double, -- Its version
  is_quay boolean, -- Whether it is a Quay
  quay_ids varchar[] references source.places (id), -- The quays that a stop place names by reference
  axis_order varchar, -- For degrees in a gml:pos or posList: assumed if its system is known, else unknown
  public_code varchar, -- PublicCode, which is the platform code of a quay
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  zone_ids varchar[] references source.netex_zones (id), -- Its tariff zones
  key_values json, -- A list of key and value
  gtfs json, -- What GTFS input said of it that NeTEx has no element for, such as its id
  validity_ids varchar[], -- Its own validity
  is_withdrawn boolean -- Whether it is inactive or deleted
);

-- One row per kind of thing in the input that the timetable tables have no place for.
create table source.not_carried (
  what varchar, -- The element, file or column
  total integer -- How many there are
);
