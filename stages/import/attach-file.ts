// Opens a GTFS or NeTEx file as timetable tables without a workspace, so that it can be compared with another.
// The database `source` gets the file's rows as they are written, and `target` the timetable that is derived from them.
import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { withBundle } from '../../base/files/bundle.js';
import { readSchema } from '../../base/table-definitions.js';
import { formatOf, INPUT_FORMATS, type InputFormat, MERGED_FORMAT, readerOf } from '../../formats/formats.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import { deriveTimetable } from './derive.js';
import { importSchemas } from './stage.js';

/**
 * Reads a timetable as `run` would, into stores `source` and `target` that last as long as the database.
 * They are in memory, as far as its limit allows.
 */
export async function attachTimetableFile(
  database: Database,
  path: string,
  progress: (text: string) => void = () => {},
): Promise<InputFormat> {
  const format = await formatOf(path);
  if (format.holds !== 'timetable') {
    const readable = INPUT_FORMATS.filter((each) => each.holds === 'timetable' && each !== MERGED_FORMAT);
    throw badInput(
      `${path} is not ${readable.map(({ title }) => title).join(' or ')}, nor a workspace.\n` +
        'If it is a dump, make a workspace of it with: rutefly run DUMP --work DIR',
    );
  }
  await database.run("attach ':memory:' as source; attach ':memory:' as target");
  await defineSchema(database, readSchema('schemas/reference.sql'));
  await withBundle(path, async (bundle) => (await readerOf(format)).load(bundle, database, progress));
  const steps = await SqlSteps.begin(database, importSchemas(format), { progress });
  await deriveTimetable(steps, format);
  return format;
}

/** Lets go of the source store, and gives the target store another name, to make room for a second timetable. */
export const setAside = (database: Database, name: string): Promise<void> =>
  database.run(`detach source; alter database target set alias to ${name}`);
