import { resolve } from 'node:path';
import { badInput } from '../../pipeline/failure.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { defineTables } from '../../pipeline/table-definitions.js';
import { FILES } from '../../pipeline/workspace.js';
import { loadDump } from './dump.js';
import { readReference } from './reference.js';
import type { LoadFacts } from './stage.js';

export async function runLoad(context: StageContext): Promise<StageResult<LoadFacts>> {
  const { dump, settings } = context;
  if (!dump && !context.draft.has(FILES.source)) {
    throw badInput('This workspace holds no dump.\nGive one, as in "rutefly run DUMP", or try "rutefly run --sample".');
  }
  const reference = await readReference(settings);
  const database = await context.stores('source');
  await defineTables(database, 'reference');
  for (const [table, rows] of Object.entries(reference)) await database.insert(`source.${table}`, rows);

  const kept = context.last?.facts as LoadFacts | undefined;
  const origin = dump
    ? { dump: resolve(dump), passedOver: await loadDump(dump, database, context.progress) }
    : { dump: kept?.dump, passedOver: kept?.passedOver ?? [] };
  const { rows, ...contents } = await database.row<{
    rows: number;
    feed: string;
    files: number;
    isSynthetic: boolean;
  }>(`
    select sum(row_count) as rows, min(feed) as feed, count(*) as files, bool_or(is_synthetic) as isSynthetic
    from source.dump_files`);
  return { rowsIn: rows, rowsOut: rows, facts: { ...origin, ...contents } };
}
