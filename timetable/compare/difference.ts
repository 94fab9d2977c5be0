// The result of a comparison, as `diff --json` and the library give it.
// The two timetables are its sides, old and new. A dated journey is one journey on one of its dates.

/** What happens to a dated journey's stops or times. */
export const KINDS = ['added', 'removed', 'retimed', 'rerouted'] as const;
/**
 * What happens to a dated journey that keeps its stops and times: it is on another line, or some other field differs.
 */
export const DETAIL_KINDS = ['moved', 'altered'] as const;
export type Kind = (typeof KINDS)[number] | (typeof DETAIL_KINDS)[number];

/** Something that is compared, such as the `quay` of a `stop`. */
export interface Field {
  kind: ObjectChange['kind'] | 'journey' | 'call';
  name: string;
}

export interface Call {
  stop: string;
  arrival?: string;
  departure?: string;
}

/** A changed field of a journey or of one of its calls, other than its public code, stops and times. */
export interface DetailChange {
  /** Such as `direction` or `boarding`. */
  field: string;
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

/** A changed field of a stop, line or organisation, or of the timetable as a whole. */
export interface ObjectChange {
  kind: 'stop' | 'line' | 'operator' | 'authority' | 'timetable';
  id: string;
  name: string;
  /** Such as `quay` or `text colour`. */
  field: string;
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
  /**
   * Journeys that were meant to run and could not be used, by reason. Cancelled ones, for example, are not among them.
   */
  unusable: Record<string, number>;
  /** For a date in a history: the legs that are in doubt since some dump. They count as absent from this side. */
  inDoubt?: { since: string; airline: string; legs: number }[];
}

/** How the deliveries that two backfills made of one dump differ. */
export interface DumpDifference extends Pick<DifferenceSummary, 'isSame' | 'counts' | 'detailCounts'> {
  dump: string;
  /** The number of changes to stops, lines and organisations. */
  objects: number;
  /** The number of all changes. */
  total: number;
  /** Why the two could not be compared, if so. */
  notCompared?: string;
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
  notCompared: string[];
  /** For two backfills' workspaces, one entry for each dump. The other figures are then summed over the dumps. */
  dumps?: DumpDifference[];
}

export interface Difference extends DifferenceSummary {
  lines: (ChangedLine & { changes: JourneyChange[] })[];
}

/** The kinds of change that occur in at least one of the tallies. */
export const kindsIn = (tallies: Tally[]): Kind[] =>
  [...KINDS, ...DETAIL_KINDS].filter((kind) => tallies.some((tally) => tally[kind] > 0));
