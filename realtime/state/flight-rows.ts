// Keeps Avinor's latest word on each arrival and departure of a flight number. A row's `subject` names its event and
// includes the scheduled time. So a retimed row has a new subject, and its `replaces` is the time that it had before.
import { flightIdIn, timed, untimed } from '../../formats/live/observation.js';
import type { LogRow } from '../log-rows.js';

/** What Avinor now says of one arrival or departure. */
export interface FlightRow extends LogRow {
  aimed_at: number;
  /** Its scheduled time when it was first listed. */
  firstAimed: number;
}

/** A row's flight with any suffix, which only its subject has. A fix may have given it another number than that has. */
export const flightIdOf = ({ flight, subject }: FlightRow): string =>
  `${flight}${/(?<=\d)[A-Z]$/.exec(flightIdIn(subject)) ?? ''}`;

/**
 * Puts a row of the log among the latest rows of its flight number, which are by subject. Avinor gives only one status
 * at a time, so what the earlier row said stays unless the new one overrules it.
 */
export function addFlightRow(rows: Map<string, FlightRow>, row: LogRow): void {
  const retimed = row.replaces ? rows.get(timed(untimed(row.subject), row.replaces)) : undefined;
  if (retimed) rows.delete(retimed.subject);
  const last = retimed ?? rows.get(row.subject);
  const isReplayedLate = last && !row.received_at && row.observed_at < last.observed_at;
  if (isReplayedLate) return;
  // When a flight skips a stop, the leg that it no longer flies is listed as cancelled, with the old and longer route.
  const hasLongerRoute = (last?.route?.length ?? Infinity) < (row.route?.length ?? 0);
  if (row.is_cancelled && !last?.is_cancelled && hasLongerRoute) return;
  const isNote = row.status === 'new_information';
  // A cancellation, or an estimate that is still ahead, takes back an actual time.
  const isStillThere = row.is_cancelled || (row.expected_at ?? 0) > row.observed_at;
  rows.set(row.subject, {
    ...row,
    aimed_at: row.aimed_at ?? 0,
    firstAimed: last?.firstAimed ?? row.aimed_at ?? 0,
    expected_at: row.expected_at ?? ((isNote || row.is_cancelled) && !retimed ? last?.expected_at : undefined),
    actual_at: row.actual_at ?? (isStillThere ? undefined : last?.actual_at),
    is_cancelled: isNote ? last?.is_cancelled : row.is_cancelled,
  });
}
