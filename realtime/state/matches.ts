import type { LiveJourney, Side } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';

/** What a row of the log was found to be about, when it was recorded. */
export interface Match {
  number: number;
  kind: string;
  journey_id?: string;
  date?: string;
  position?: number;
  is_matched: boolean;
  /** Whether it names any journey. */
  is_assigned: boolean;
  /** Whether its stop and its sequence number disagree, or its time and the journey's others. */
  is_contradictory: boolean;
}

export const MATCH_COLUMNS =
  'number bigint, kind varchar, journey_id varchar, date date, position integer, is_matched boolean, is_assigned boolean, is_contradictory boolean';

export function matchOf(
  row: LogRow,
  journey?: Pick<LiveJourney, 'id' | 'date'>,
  call?: Side['call'],
  isContradictory = false,
): Match {
  const { number, kind } = row;
  return {
    ...{ number, kind, journey_id: journey?.id, date: journey?.date, position: call?.position },
    is_matched: journey !== undefined && (call !== undefined || (kind !== 'arrival' && kind !== 'departure')),
    is_assigned: (journey ?? row.flight ?? row.journey_ref ?? row.line_ref) !== undefined,
    is_contradictory: isContradictory,
  };
}

export interface Tally {
  changes: number;
  matched: number;
  /** Those that name a journey, and fit none. */
  unmatched: number;
  contradictory: number;
}

export const tallyOf = (matches: readonly Match[]): Tally => ({
  changes: matches.length,
  matched: matches.filter(({ is_matched }) => is_matched).length,
  unmatched: matches.filter(({ is_matched, is_assigned }) => is_assigned && !is_matched).length,
  contradictory: matches.filter(({ is_contradictory }) => is_contradictory).length,
});
