import { resolve } from 'node:path';
import { readDump } from '../../formats/avinor/dump.js';
import { type Bundle, isHidden, withBundle } from '../../formats/files/bundle.js';
import { readAirlines, readAuthority } from '../../formats/reference/tables.js';
import type { Database } from '../../pipeline/database.js';
import { badInput } from '../../pipeline/failure.js';
import type { Settings } from '../../pipeline/settings/definitions.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { defineTables } from '../../pipeline/stores.js';
import { figure } from '../../pipeline/wording.js';
import { FILES } from '../../pipeline/workspace.js';
import { airportsWithQuays } from './quays.js';
import { type LoadFacts, referencePath } from './stage.js';

/** Gives the names of the files that were passed over. */
async function loadDump(bundle: Bundle, database: Database, context: StageContext): Promise<string[]> {
  await defineTables(database, 'dump');
  const appenders = {
    scheduled: await database.appender('source.scheduled_rows'),
    status: await database.appender('source.status_rows'),
  };
  let rows = 0;
  const files = await readDump(bundle, {
    row(feed, file, line, fields): void {
      appenders[feed].append([++rows, file, line, ...fields]);
      if (rows % 2000 === 0) context.progress(`${file}, ${figure(rows)} rows`);
    },
  }).finally(() => {
    for (const appender of Object.values(appenders)) appender.close();
  });
  await database.insert(
    'source.dump_files',
    files.map((file) => ({
      ...file,
      file: file.name,
      feed_time: file.timestamp,
      is_synthetic: file.isSynthetic,
      row_count: file.rows,
    })),
  );
  const read = new Set(files.map(({ name }) => name));
  return bundle.members
    .map(({ name }) => name)
    .filter((name) => !read.has(name) && !isHidden(name) && !name.endsWith('/'));
}

export const readReference = async (settings: Settings): Promise<Record<string, object[]>> => ({
  airports: await airportsWithQuays(settings),
  airlines: readAirlines(referencePath('airlines', settings)),
  authority: readAuthority(referencePath('authority', settings)),
});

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
    ? { dump: resolve(dump), passedOver: await withBundle(dump, (bundle) => loadDump(bundle, database, context)) }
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
