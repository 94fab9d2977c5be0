// Asks a workspace's stores about their timetable. Real time can be recorded without one.
// The stores are the workspace's DuckDB files. `target` has the timetable, whose one `dataset` row describes it whole.
import { existsSync, statSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import type { TableRow } from '../../base/sql-files.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { attachAnyStores, withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import type { LogFiles } from '../log-files.js';

type DatasetRow = TableRow<'target.dataset'>;

/** The dataset of the stores that are attached, or nothing if no run has got as far as a timetable. */
export async function attachedDataset(database: Database): Promise<DatasetRow | undefined> {
  if (!(await database.hasTable('target', 'dataset'))) return undefined;
  const [dataset] = await database.tableRows('target.dataset');
  return dataset;
}

/** Attaches a workspace's stores, and gives the dataset of their timetable if they have one. */
export async function attachTimetable(database: Database, { workspace }: Invocation): Promise<DatasetRow | undefined> {
  if (!existsSync(workspace.path(FILES.target))) return undefined;
  await attachAnyStores(database, workspace);
  return attachedDataset(database);
}

/** Identifies the timetable's file. A run of the pipeline replaces that file, which changes the result. */
export function timetableVersion({ workspace }: Invocation): string {
  const { ino, mtimeMs } = statSync(workspace.path(FILES.target), { throwIfNoEntry: false }) ?? {};
  return `${ino} ${mtimeMs}`;
}

export const datasetIn = (invocation: Invocation): Promise<DatasetRow | undefined> =>
  withWorkDatabase(invocation, (database) => attachTimetable(database, invocation));

/**
 * The days that were recorded, up to the log's row `through`, while no timetable covered them, and that the timetable
 * now has. Their rows had no journeys to match, so the real-time state must be made anew from the log. Flights from the
 * date `rederivedFrom` on do not need that, since recent flights are matched again whenever the timetable changes.
 */
export async function daysPlannedLate(
  invocation: Invocation,
  files: LogFiles,
  through: number,
  rederivedFrom = '9999',
): Promise<string[]> {
  const planned = new Set(files.dayFiles('plan').map(({ day }) => day));
  const recorded = files.current('log').filter(({ first }) => first <= through);
  const unplanned = new Set(recorded.map(({ day }) => day).filter((day) => !planned.has(day)));
  if (unplanned.size === 0) return [];
  return withWorkDatabase(invocation, async (database) => {
    const dataset = await attachTimetable(database, invocation);
    if (!dataset) return [];
    const isRederived = (date: string): boolean => dataset.is_flights && planned.size > 0 && date >= rederivedFrom;
    const dates = await database.texts('select distinct date::varchar from target.calendar_dates');
    return dates.filter((date) => unplanned.has(date) && !isRederived(date));
  });
}
