import { basename } from 'node:path';
import { Database, type Resources } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { StageContext } from '../../pipeline/stage.js';
import { attachStore } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { resourcesOf } from '../../settings/resources.js';
import { CHANGED_FIELDS, runFix } from '../fixes.js';

/** A database in which `source` is a copy of the flights in memory, and no file can be reached. */
async function scratchCopy(path: string, resources: Resources): Promise<Database> {
  const scratch = await Database.open(resources);
  try {
    await attachStore(scratch, 'loaded', path);
    await scratch.run(`
      attach ':memory:' as source;
      use source;
      create table scheduled_rows as from loaded.scheduled_rows;
      create table status_rows as from loaded.status_rows;
      create view airports as from loaded.airports;
      create view airlines as from loaded.airlines;
      create view dump_files as from loaded.dump_files;
      set enable_external_access = false`);
    return scratch;
  } catch (error) {
    scratch.close();
    throw error;
  }
}

const changesTo = (table: string): string => `
  select
    row_id,
    if(new.row_id is null, 'deleted', ${CHANGED_FIELDS}) as change
  from (from memory.before_fix except from source.${table}) as old
  left join source.${table} as new using (row_id)
  order by row_id`;

async function changesBy(
  scratch: Database,
  table: string,
  path: string,
): Promise<{ row_id: number; change: string }[]> {
  await scratch.run(`create or replace table memory.before_fix as from source.${table}`);
  await runFix(scratch, path);
  if (
    (await scratch.count(
      `(select row_id, file, line from source.${table} except all select row_id, file, line from memory.before_fix)`,
    )) > 0
  ) {
    throw badInput(`${path}: a fix may update and delete rows, but not add any, nor change row_id, file or line.`);
  }
  return scratch.rows(changesTo(table));
}

/** Runs the settings' fixes on a copy of the source rows, and stores what they changed. The raw rows stay as loaded. Gives their names. */
export async function applyFixes(
  database: Database,
  { settings, draft, signal }: StageContext,
  table: string,
): Promise<string[]> {
  if (!settings.fixes?.length) return [];
  const scratch = await scratchCopy(draft.read(FILES.source), resourcesOf(settings, draft.folder, signal));
  try {
    for (const [index, path] of settings.fixes.entries()) {
      const changes = await changesBy(scratch, table, path);
      await database.insert(
        'target.row_fixes',
        changes.map((change) => ({ ...change, position: index + 1, fix: basename(path) })),
      );
    }
    await scratch.run('create table memory.touched (row_id integer)');
    await scratch.insert('memory.touched', await database.rows('select distinct row_id from target.row_fixes'));
    await database.insert(
      'target.fixed_rows',
      await scratch.rows(`from source.${table} semi join memory.touched using (row_id) order by row_id`),
    );
    return settings.fixes.map((path) => basename(path));
  } finally {
    scratch.close();
  }
}
