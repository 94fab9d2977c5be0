import type { TableRow } from '../../base/sql-files.js';
import type { LiveCall, LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';

/** What a row of the log was found to be about when it was recorded. schemas/live-state.sql explains each field. */
export type Match = Omit<TableRow<'match_rows'>, 'day'>;

/** The match of a row with the journey and the call that were found for it, if any. */
export function matchOf(
  row: LogRow,
  journey?: Pick<LiveJourney, 'id' | 'date'>,
  call?: LiveCall,
  isContradictory = false,
): Match {
  const { number, kind } = row;
  const needsCall = kind === 'arrival' || kind === 'departure';
  return {
    number,
    kind,
    journey_id: journey?.id ?? null,
    date: journey?.date ?? null,
    position: call?.position ?? null,
    is_matched: journey !== undefined && (call !== undefined || !needsCall),
    is_assigned: (journey ?? row.flight ?? row.journey_ref ?? row.line_ref) !== undefined,
    is_contradictory: isContradictory,
  };
}

/** How many rows were added to the log, and how they matched. */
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
