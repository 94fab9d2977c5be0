import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { attachAnyStores, withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import type { LogFiles } from '../log-files.js';

/** Attaches a workspace's stores, and tells whether they have a timetable. */
export async function attachTimetable(
  database: Database,
  { workspace }: Pick<Invocation, 'workspace'>,
): Promise<boolean> {
  if (!existsSync(workspace.path(FILES.target))) return false;
  await attachAnyStores(database, workspace);
  return (await database.count("duckdb_tables where database_name = 'target' and table_name = 'dataset'")) > 0;
}

export const timeZoneIn = (invocation: Invocation): Promise<string> =>
  withWorkDatabase(invocation, async (database) => {
    const [zone = 'UTC'] = (await attachTimetable(database, invocation))
      ? await database.texts('select time_zone from target.dataset')
      : [];
    return zone;
  });

/** The days that were recorded without a plan, and that the timetable now has. From `since` on, flights get theirs without starting over. */
export async function daysPlannedLate(
  invocation: Invocation,
  files: LogFiles,
  through: number,
  since = '9999',
): Promise<string[]> {
  const planned = new Set(files.dayFiles('plan').map(({ day }) => day));
  const days = new Set(
    files.current('log').flatMap(({ day, first }) => (first > through || planned.has(day) ? [] : day)),
  );
  if (days.size === 0) return [];
  return withWorkDatabase(invocation, async (database) => {
    if (!(await attachTimetable(database, invocation))) return [];
    const hasFlights =
      (await database.count("duckdb_tables where database_name = 'target' and table_name = 'legs'")) > 0;
    const dates = await database.texts('select distinct date::varchar from target.calendar_dates');
    return dates.filter((date) => days.has(date) && !(hasFlights && planned.size > 0 && date >= since));
  });
}
