import type { Point } from '../base/geography.js';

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
  /** The codespaces of its lines. */
  codespaces: string[];
  /** Whether it has any, so that a writer need not ask for what is not there. */
  has: Record<'links' | 'notices' | 'zones' | 'blocks' | 'transfers' | 'dated_journey_ids' | 'sequences', boolean>;
}

/** What any object may have for other systems to know it by. */
export interface Keyed {
  key_values?: { key: string; value: string }[] | null;
  gtfs?: Record<string, string> | null;
}

export interface Described extends Keyed {
  description: string | null;
  url: string | null;
  private_code: string | null;
}

export interface Zone extends Keyed {
  id: string;
  name: string;
}

export interface Notice {
  id: string;
  text: string;
  public_code: string | null;
}

export interface Link {
  id: string;
  from_stop_id: string;
  to_stop_id: string;
  points: Point[] | null;
  /** Where the quays at its ends are. */
  start: [latitude: number | null, longitude: number | null];
  finish: [latitude: number | null, longitude: number | null];
}

export interface TransferEnd {
  /** A stop at its quay; that of its journey, if it has one. */
  stop_id: string | null;
  quay_id: string | null;
  stop_place_id: string | null;
  line_id: string | null;
  journey_id: string | null;
  /** The line of that journey. */
  journey_line_id: string | null;
}

export interface Transfer {
  id: string;
  /** The line that it is written with. */
  line_id: string;
  feeder: TransferEnd;
  onward: TransferEnd;
  kind: string;
  is_guaranteed: boolean | null;
  minimum_seconds: number | null;
  longest_wait: number | null;
  priority: number | null;
}

export interface Organisation extends Keyed {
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

export interface Stop extends Described {
  id: string;
  code: string | null;
  name: string;
  quay_id: string | null;
  stop_place_id: string | null;
  stop_place_name: string | null;
  /** Its stop place; one that has none gets one of its own. */
  station_id: string;
  /** False for a national quay without a position, which is left to the register. */
  is_describable: boolean;
  platform_code: string | null;
  wheelchair_access: string | null;
  zone_ids: string[] | null;
  latitude: number | null;
  longitude: number | null;
}

export interface Destination {
  id: string;
  front_text: string;
  via_ids: string[];
}

export type Position = Pick<Stop, 'latitude' | 'longitude'>;

/** A stop place, where the input has it, or else in the middle of its stops. */
export interface Station extends Position, Partial<Described> {
  code?: string | null;
  wheelchair_access?: string | null;
  id: string;
  name: string;
  /** Those of the journeys that call at its first stop. */
  modes: string[];
  quays: (Stop & { modes: string[] })[];
}

export interface PatternStop {
  stop_id: string;
  can_board: boolean;
  can_alight: boolean;
  request_method: string | null;
  boarding_request: string | null;
  alighting_request: string | null;
  destination_id: string | null;
  link_id: string | null;
  notice_ids: string[] | null;
}

export interface Pattern {
  id: string;
  line_id: string;
  name: string;
  direction: string | null;
  stops: PatternStop[];
}

export interface Line extends Described {
  id: string;
  name: string;
  public_code: string | null;
  mode: string;
  submode: string | null;
  colour: string | null;
  text_colour: string | null;
  operator_id: string;
  network_id: string;
  notice_ids: string[] | null;
}

/** Seconds after the start of the operating date. */
export interface PassingTime {
  arrival: number | null;
  departure: number | null;
  source_sequence?: number | null;
}

export interface Journey extends Omit<Described, 'url'> {
  id: string;
  line_id: string;
  pattern_id: string;
  name: string | null;
  public_code: string | null;
  mode: string | null;
  submode: string | null;
  operator_id: string | null;
  wheelchair_access: string | null;
  notice_ids: string[] | null;
  /** Set if its dates are written as dated journeys. */
  is_dated?: boolean;
  day_type_ids: string[];
  passing_times: PassingTime[];
}
