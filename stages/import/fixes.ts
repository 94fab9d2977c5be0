import { chmodSync, constants, copyFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Database, sqlString, withDatabase } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { counted, figure, listed } from '../../base/wording.js';
import type { InputFormat } from '../../formats/formats.js';
import type { StageContext, Warning } from '../../pipeline/stage.js';
import { attachStore } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { resourcesOf } from '../../settings/resources.js';
import { CHANGED_FIELDS, idleFix, readFix, runFix } from '../fixes.js';
import type { ImportFacts } from './stage.js';

/** The columns that tell rows apart, which a row that is added need not give. */
const NUMBERED = ['row_number', 'row_id'];

const changesTo = (table: string, position: number, fix: string): string => `
  insert into source.fix_changes
  select ${position}, ${sqlString(fix)}, '${table}', to_json(coalesce(old, new)),
    case when new is null then 'deleted' when old is null then 'added' else ${CHANGED_FIELDS} end
  from memory.before_${table}
  full join (select rowid as row_index, ${table} as new from source.${table}) using (row_index)
  where old is distinct from new
  order by row_index;
  drop table memory.before_${table}`;

async function applyFix(scratch: Database, format: InputFormat, path: string, position: number): Promise<void> {
  const named = (await readFix(path)).toLowerCase().match(format.tables ?? /$^/) ?? ([] as string[]);
  const all = await scratch.texts("select table_name from duckdb_tables where database_name = 'source' order by all");
  const tables = all.filter((table) => named.includes(table));
  const columns: string[][] = [];
  for (const table of tables) {
    columns.push(await scratch.columnsOf(`source.${table}`));
    await scratch.run(
      `create table memory.before_${table} as select rowid as row_index, ${table} as old from source.${table}`,
    );
  }
  await runFix(scratch, path);
  for (const [index, table] of tables.entries()) {
    if (String(await scratch.columnsOf(`source.${table}`).catch(() => '')) !== String(columns[index]))
      throw badInput(`${path}: a fix may update, delete and insert rows of ${table}, but not change the table itself.`);
    for (const column of NUMBERED.filter((name) => columns[index]?.includes(name)))
      await scratch.run(
        `update source.${table} set ${column} = (select coalesce(max(${column}), 0) + 1 - min(rowid) filter (${column} is null) from source.${table}) + rowid where ${column} is null`,
      );
    await scratch.run(changesTo(table, position, basename(path)));
  }
}

/** Does `work` while `source` is a copy that the settings' fixes have edited, and stores what they changed. The source store stays as loaded. */
export async function withFixes(
  database: Database,
  context: StageContext,
  format: InputFormat,
  work: () => Promise<void>,
): Promise<void> {
  const { settings, draft, signal } = context;
  if (!settings.fixes?.length || !format.tables) return work();
  const copy = join(database.scratch, 'fixed.duckdb');
  copyFileSync(draft.read(FILES.source), copy, constants.COPYFILE_FICLONE);
  chmodSync(copy, 0o600);
  await withDatabase(resourcesOf(settings, draft.folder, signal), async (scratch) => {
    await attachStore(scratch, 'source', copy, 'read_write');
    // A checkpoint would number the rows anew.
    await scratch.run(`
      use source;
      create table fix_changes (position integer, fix varchar, table_name varchar, fields json, change varchar);
      set checkpoint_threshold = '1TB';
      set enable_external_access = false`);
    for (const [index, path] of (settings.fixes ?? []).entries()) await applyFix(scratch, format, path, index + 1);
    await scratch.run('checkpoint source');
  });
  await database.run('alter database source set alias to as_loaded');
  try {
    await attachStore(database, 'source', copy);
    await database.run('insert into target.source_fixes from source.fix_changes');
    await work();
  } finally {
    await database.run('detach database if exists source; alter database as_loaded set alias to source');
    rmSync(copy);
  }
}

const FIXED = `
  select count(*) as rows, list_sort(list(distinct table_name)) as tables,
    array(
      select concat(table_name, ' ', coalesce('row ' || (fields ->> 'row_number'), fields ->> 'id', fields ->> 'day_type_id', 'row'), ' (', change[1:200], ')')
      from target.source_fixes where position = $position order by rowid limit 3
    ) as examples
  from target.source_fixes where position = $position`;

/** What each fix did. */
export async function fixesTold(
  database: Database,
  paths: string[],
): Promise<{ fixes?: ImportFacts['fixes']; warnings: Warning[] }> {
  const told = { fixes: [] as NonNullable<ImportFacts['fixes']>, warnings: [] as Warning[] };
  for (const [index, fix] of paths.map((path) => basename(path)).entries()) {
    const { rows, tables, examples } = await database.row<{ rows: number; tables: string[]; examples: string[] }>(
      FIXED,
      { position: index + 1 },
    );
    const more = rows > examples.length ? ` and ${figure(rows - examples.length)} more` : '';
    told.fixes.push({ fix, rows });
    told.warnings.push(
      rows > 0
        ? {
            kind: 'fix',
            subject: fix,
            message: `The fix ${fix} changed ${counted(rows, 'row')} of ${listed(tables)}: ${examples.join(', ')}${more}.`,
          }
        : idleFix(fix),
    );
  }
  return paths.length > 0 ? told : { warnings: [] };
}
