// Finds out why a journey of GTFS or NeTEx input does not run on a date.
import type { Database } from '../../base/database.js';
import type { InputFormat } from '../../formats/formats.js';

/**
 * For each format, the query that gives the reason. A store that an earlier release imported may lack what the query
 * reads. It then also lacks the table `needs`, and no reason is given.
 */
const GTFS = { query: 'inspect/explain/no_date.gtfs.sql', needs: 'flawed_trips' } as const;
const NETEX = { query: 'inspect/explain/no_date.netex.sql', needs: 'netex_calendars' } as const;

/** What in the input keeps a date out of a calendar, if that can be told. */
export async function whyCalendarLacks(
  database: Database,
  format: InputFormat,
  calendar: string | null,
  date: string,
): Promise<string | undefined> {
  const { query, needs } = format.name === 'gtfs' ? GTFS : NETEX;
  if (!(await database.hasTable('target', needs))) return undefined;
  // The queries read the source as it was loaded. A fix to anything but passing times could make their answer wrong.
  if ((await database.count("target.source_fixes where table_name not like '%times'")) > 0) return undefined;
  const { why } = await database.rowOf(query, { calendar, date });
  return why;
}

/** How many days earlier a journey's dates are in the timetable than in its own time zone. */
export async function daysMovedBack(database: Database, journeyKey: number): Promise<number> {
  if (!(await database.hasTable('target', 'shifted_dates'))) return 0;
  const { days } = await database.rowOf('inspect/explain/days_moved_back.sql', { key: journeyKey });
  return days;
}
