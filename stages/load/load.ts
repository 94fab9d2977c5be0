import { resolve } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { defineTables } from '../../base/table-definitions.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { describeDump, loadDump } from './dump.js';
import { formatOf } from './format.js';
import { readReference } from './reference.js';
import type { LoadFacts } from './stage.js';

export type Loaded = Pick<StageResult<LoadFacts>, 'rowsOut' | 'facts'>;

async function loadInput(path: string, database: Database, context: StageContext): Promise<Loaded> {
  const format = await formatOf(path);
  const { rowsOut, facts } =
    format === 'avinor'
      ? await loadDump(path, database, context.progress)
      : await (await import('./timetable.js')).loadTimetable(path, format, database, context);
  return { rowsOut, facts: { ...facts, dump: resolve(path) } };
}

/** What the store holds. If the ledger is lost, a dump of Avinor's can tell that itself. */
async function keptInput(database: Database, { last }: StageContext): Promise<Loaded> {
  if (last) return last as Loaded;
  if ((await database.count("duckdb_tables where table_name = 'dump_files'")) > 0) return describeDump(database, []);
  throw badInput("The ledger has no record of this workspace's input.\nLoad it again with: rutefly run DUMP");
}

export async function runLoad(context: StageContext): Promise<StageResult<LoadFacts>> {
  const { dump, settings } = context;
  if (!dump && !context.draft.has(FILES.source)) {
    throw badInput('This workspace holds no dump.\nGive one, as in "rutefly run DUMP", or try "rutefly run --sample".');
  }
  const reference = await readReference(settings);
  const database = await context.stores('source');
  await defineTables(database, 'reference');
  for (const [table, rows] of Object.entries(reference)) await database.insert(`source.${table}`, rows);

  const { rowsOut, facts } = dump ? await loadInput(dump, database, context) : await keptInput(database, context);
  return { rowsIn: rowsOut, rowsOut, facts };
}
