import type { Field, JourneyField, ObjectField } from './fields.js';

/** What happens to a dated journey's stops or times. */
export const KINDS = ['added', 'removed', 'retimed', 'rerouted'] as const;
/** What happens to one that keeps both: it is on another line, or differs in some other detail. */
export const DETAIL_KINDS = ['moved', 'altered'] as const;
export type Kind = (typeof KINDS)[number] | (typeof DETAIL_KINDS)[number];

export interface Call {
  stop: string;
  arrival?: string;
  departure?: string;
}

export interface DetailChange {
  field: JourneyField;
  /** Set for a detail of one call. */
  stop?: string;
  before: string | null;
  after: string | null;
}

/** One change to a journey, with all the dates that it is made on. */
export interface JourneyChange {
  kind: Kind;
  code: string | null;
  before?: Call[];
  after?: Call[];
  details: DetailChange[];
  days: number;
  dates: string[];
}

export interface ChangedLine {
  id: string;
  name: string;
}

export interface ObjectChange {
  kind: 'stop' | 'line' | 'operator' | 'authority' | 'timetable';
  id: string;
  name: string;
  field: ObjectField;
  before: string | null;
  after: string | null;
}

/** The changed dated journeys of one operator, stop or date. */
export type Tally = { id: string; name: string; total: number } & Record<Kind, number>;

export interface SideSummary {
  path: string;
  /** Dated journeys. */
  journeys: number;
  firstDate?: string;
  lastDate?: string;
  /** What runs on dates that the other side does not cover. */
  uncovered: { journeys: number; dates: string[] };
  /** Journeys that could not be used, by reason. Those that are cancelled or have no dates are not among them. */
  unusable: Record<string, number>;
}

export interface DifferenceSummary {
  /** True if the two have dates in common, and nothing that was compared differs. */
  isSame: boolean;
  /** In dated journeys. */
  counts: Record<(typeof KINDS)[number], number>;
  detailCounts: Record<(typeof DETAIL_KINDS)[number], number>;
  /** False if the two have no dates in common, so that no journey could be compared. */
  overlaps: boolean;
  old: SideSummary;
  new: SideSummary;
  byOperator: Tally[];
  byStop: Tally[];
  byDate: Tally[];
  objects: ObjectChange[];
  /** What one side has no place for or does not give, and what the timetable does not carry from either. */
  notCompared: (Field | string)[];
}

export interface Difference extends DifferenceSummary {
  lines: (ChangedLine & { changes: JourneyChange[] })[];
}

/** The kinds of change that any of some tallies has. */
export const kindsIn = (tallies: Tally[]): Kind[] =>
  [...KINDS, ...DETAIL_KINDS].filter((kind) => tallies.some((tally) => tally[kind] > 0));
