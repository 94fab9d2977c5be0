// Extra flights are the user's own table of flights to add to Avinor's. A row of it is idle if it puts no flight in the
// timetable, and this tells the user why. A row's `place` is its file and line.
import type { Database } from '../../base/database.js';
import type { RowOf } from '../../base/sql-files.js';
import type { Warning } from '../../pipeline/stage.js';
import { explanationOf } from './reasons.js';

function whyIdle(row: RowOf<'stages/legs/notes/idle_extra_flights.sql'>): string {
  const dates = `from ${row.first_date} to ${row.last_date}`;
  if (!row.has_a_date) return `there is no ${row.weekdays.join(' or ')} ${dates}`;
  if (!row.reasons) return `none of its departures ${dates} is within the time that the dump covers`;
  const explanations = row.reasons.map(explanationOf);
  return `each of its legs is left out (${explanations.join('; ')})`;
}

/**
 * A note for each row of the extra flights table that gives no flight, unless `earlier` already has one on that row.
 */
export async function idleExtraFlights(database: Database, earlier: Warning[]): Promise<Warning[]> {
  const explained = new Set(earlier.map(({ subject }) => subject));
  const rows = await database.rowsOf('stages/legs/notes/idle_extra_flights.sql');
  return rows
    .filter(({ place }) => !explained.has(place))
    .map((row) => ({
      kind: 'idle_extra_flight',
      subject: row.place,
      message: `The row for ${row.flight} at ${row.place} gives no flight: ${whyIdle(row)}.`,
    }));
}
