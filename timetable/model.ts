/** The rows of the timetable tables, as writers see them. schemas/timetable.sql explains each column. */

export interface Dataset {
  codespace: string;
  participant: string;
  time_zone: string;
  language: string;
  /** UTC, as YYYY-MM-DDTHH:MM:SSZ. */
  published_at: string;
  has_own_stops: boolean;
  first_date: string;
  last_date: string;
}

export interface Organisation {
  id: string;
  name: string;
  legal_name: string | null;
  company_number: string | null;
  phone: string | null;
  url: string | null;
}

export interface Network {
  id: string;
  name: string;
  authority_id: string;
}

export interface Stop {
  id: string;
  code: string | null;
  name: string;
  quay_id: string | null;
  stop_place_id: string | null;
  stop_place_name: string | null;
  /** Its stop place; one that has none gets one of its own. */
  station_id: string;
  latitude: number | null;
  longitude: number | null;
}

export interface Destination {
  id: string;
  front_text: string;
  via_ids: string[];
}

export type Position = Pick<Stop, 'latitude' | 'longitude'>;

/** A stop place, in the middle of its stops. */
export interface Station extends Position {
  id: string;
  name: string;
  /** Those of the journeys that call at its first stop. */
  modes: string[];
  quays: (Position & { id: string; name: string; modes: string[] })[];
}

export interface PatternStop {
  stop_id: string;
  can_board: boolean;
  can_alight: boolean;
  request_method: string | null;
  destination_id: string | null;
}

export interface Pattern {
  id: string;
  line_id: string;
  name: string;
  direction: string | null;
  stops: PatternStop[];
}

export interface Line {
  id: string;
  name: string;
  public_code: string | null;
  mode: string;
  submode: string | null;
  colour: string | null;
  text_colour: string | null;
  operator_id: string;
  network_id: string;
}

/** Seconds after the start of the operating date. */
export interface PassingTime {
  arrival: number | null;
  departure: number | null;
}

export interface Journey {
  id: string;
  line_id: string;
  pattern_id: string;
  name: string | null;
  public_code: string | null;
  mode: string | null;
  submode: string | null;
  operator_id: string | null;
  day_type_ids: string[];
  passing_times: PassingTime[];
}
