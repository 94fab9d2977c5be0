import { timed, untimed } from '../../formats/live/observation.js';
import type { LogRow } from '../log-rows.js';

/** What Avinor now says of one arrival or departure. */
export interface FlightRow extends LogRow {
  aimed_at: number;
  /** Its scheduled time when it was first listed. */
  firstAimed: number;
}

/** Puts a row of the log among those of its flight, which are by subject. A row has only its latest status, so some of the last one's news stays. */
export function addFlightRow(rows: Map<string, FlightRow>, row: LogRow): void {
  const retimed = row.replaces ? rows.get(timed(untimed(row.subject), row.replaces)) : undefined;
  if (retimed) rows.delete(retimed.subject);
  const last = retimed ?? rows.get(row.subject);
  if (last && !row.received_at && row.observed_at < last.observed_at) return;
  // This is the leg that a flight no longer flies, since it skips a stop.
  if (row.is_cancelled && last && !last.is_cancelled && (last.route?.length ?? Infinity) < (row.route?.length ?? 0))
    return;
  const isNote = row.status === 'new_information';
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
