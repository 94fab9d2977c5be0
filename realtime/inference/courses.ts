// Stores the path of each planned journey, and reads it back with the journey's planned times, as a `Course`.
// Many journeys and days share a path, so each path is stored once, under a digest of its points.
import type { Database } from '../../base/database.js';
import { HOUR } from '../../base/dates.js';
import { groupBy, slicesOf } from '../../base/grouping.js';
import { queryOver } from '../../base/query-over.js';
import { RecentMap } from '../../base/recent-map.js';
import { keyOf } from '../../formats/live/live-journey.js';
import { fileFor, type LogFiles } from '../log-files.js';
import { plannedCallsOn } from '../plan/files.js';
import type { Key } from '../state/journeys.js';
import { Course } from './course.js';
import { Path } from './path.js';

/** A path can have thousands of points, so few are read at a time. */
const PATHS_PER_BATCH = 500;

const keptPaths = (files: LogFiles): string => files.rowsIn('paths', files.dayFiles('paths'));

/** Stores the paths of `timetable_calls` that are new, in the folder of `day`. */
export async function keepPaths(database: Database, files: LogFiles, day: string): Promise<void> {
  const kept_paths = keptPaths(files);
  const lacking = `timetable_calls anti join ${kept_paths} using (path_id) where path_id is not null`;
  if ((await database.count(lacking)) === 0) return;
  const number = Math.max(0, ...files.dayFiles('paths').map(({ last }) => last)) + 1;
  const rows = queryOver('realtime/inference/new_paths.sql', { kept_paths });
  await files.write(database, fileFor('paths', day, number), `from ${rows}`);
}

export class Courses {
  private readonly paths = new RecentMap<string, Path>(HOUR);

  constructor(
    private readonly database: Database,
    private readonly files: LogFiles,
  ) {}

  forgetUnused = (now: number): void => this.paths.forgetUnused(now);

  private async loadPaths(wanted: readonly string[]): Promise<void> {
    const missing = [...new Set(wanted)].filter((id) => !this.paths.get(id));
    for (const batch of slicesOf(missing, PATHS_PER_BATCH)) {
      const ids = JSON.stringify(batch);
      const inputs = { path_rows: keptPaths(this.files) };
      const calls = await this.database.rowsOver('realtime/inference/path_calls.sql', inputs, { ids });
      for (const [id, own] of groupBy(calls, ({ pathId }) => pathId)) this.paths.set(id, new Path(own));
    }
  }

  /** The courses of some dated journeys, by their keys. A journey that the plan lacks, or has no path for, has none. */
  async of(journeys: readonly Key[]): Promise<Map<string, Course>> {
    const courses = new Map<string, Course>();
    for (const [date, keys] of groupBy(journeys, (journey) => journey.date)) {
      const plan = plannedCallsOn(this.files, { first: date, last: date });
      const ids = JSON.stringify(keys.map(({ id }) => id));
      const rows = await this.database.rowsOver('realtime/inference/courses.sql', { plan }, { ids });
      await this.loadPaths(rows.map(({ pathId }) => pathId));
      for (const row of rows) {
        const path = this.paths.get(row.pathId);
        if (path) courses.set(keyOf(row), new Course(path, row.times));
      }
    }
    return courses;
  }
}
