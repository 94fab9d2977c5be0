// The plan is real time's own copy of the timetable. On disk it has a file for each date, with a row for each call.
// This file reads those rows as journeys.
import type { Database, Parameters } from '../../base/database.js';
import { clockTime } from '../../base/dates.js';
import { eventAt, type LiveEvent, type LiveJourney, UNCHANGED } from '../../formats/live/live-journey.js';
import type { LogFiles } from '../log-files.js';
import { isInSpan, type Span } from '../span.js';

export const planFile = (date: string): string => `plan/day=${date}/plan.parquet`;

/** SQL for the calls that are planned on some dates. */
export function plannedCallsOn(files: LogFiles, dates: Span): string {
  const chosen = files.dayFiles('plan').filter(({ day }) => isInSpan(day, dates));
  return files.rowsIn('plan', chosen);
}

const plannedEvent = (aimed: number | null, isCancelled: boolean): LiveEvent | null =>
  aimed === null ? null : Object.assign(eventAt(aimed), { isSkipped: isCancelled, isCancelled });

/** The journeys of some planned calls, as they stand before a source has spoken. `chosen` is SQL for those calls. */
export async function plannedJourneys(
  database: Database,
  chosen: string,
  parameters?: Parameters,
): Promise<LiveJourney[]> {
  const rows = await database.rowsOver('realtime/plan/journeys.sql', { chosen }, parameters);
  return rows.map((row) => ({
    ...row,
    gtfsStart: row.gtfsStart === null ? null : clockTime(row.gtfsStart),
    isExtra: false,
    isAbroad: false,
    hasSchedule: true,
    source: null,
    sourceDate: null,
    isListed: false,
    // In Node 20, an object that starts with a spread and then gains fields takes several times the memory.
    calls: row.calls.map(({ times, cancelled, ...call }) => ({
      arrival: plannedEvent(times[0], cancelled[0]),
      departure: plannedEvent(times[1], cancelled[1]),
      ...UNCHANGED,
      ...call,
    })),
  }));
}

/** The numbered flights in `calls`, which is SQL for planned calls. The database must have run macros.sql. */
export const plannedFlights = (database: Database, calls: string): Promise<LiveJourney[]> =>
  plannedJourneys(database, `${calls} where is_numbered_flight(mode, public_code)`);
