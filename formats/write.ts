import type { Database } from '../base/database.js';
import { writeZip } from '../base/files/zip-writer.js';
import { Timetable } from '../timetable/timetable.js';
import { type OutputFormat, writerOf } from './formats.js';

/**
 * Streams a timetable to a zip in one of the output formats, and gives its number of files. The connection must come
 * from `inTimetable`, so that the timetable's tables need no prefix.
 */
export async function writeTimetable(
  database: Database,
  format: OutputFormat,
  path: string,
  progress: (text: string) => void,
): Promise<number> {
  // The writer's code is loaded while DuckDB works.
  const [{ files }, timetable] = await Promise.all([writerOf(format), Timetable.open(database, progress)]);
  return writeZip(path, new Date(timetable.dataset.published_at), files(timetable));
}
