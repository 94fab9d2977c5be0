// Runs the user's fixes on a copy of the source store, and records each row that they change in `source.fix_changes`.
// A fix is a file of SQL statements. The same code runs fixes for flights and for imported timetables, and flights.ts
// and timetable.ts each supply their own `FixRules`.
import { chmodSync, constants, copyFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Database, withDatabase } from '../../base/database.js';
import { badInput, messageOf } from '../../base/failure.js';
import { readTextFile } from '../../base/files/text-file.js';
import { mistakeIn } from '../../pipeline/sql-errors.js';
import type { StageContext } from '../../pipeline/stage.js';
import { attachStore } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { resourcesOf } from '../../settings/resources.js';

/** A source table that a fix names, and so may have changed. */
export interface WatchedTable {
  name: string;
  /** Its columns before the fix. */
  columns: string[];
  /** A table that has each row as it was before the fix: its key in `row_key`, and the row as a struct in `fields`. */
  before: string;
}

export interface FixRules {
  /** The column by which a row of a table is recognised after a fix. `rowid` is DuckDB's own number for a row. */
  rowKey(table: string): string;
  /** Called after each fix for each table that it names. It may refuse what the fix did, or complete it. */
  afterFix(copy: Database, table: WatchedTable, path: string): Promise<void>;
}

const keyedRows = (table: string, rules: FixRules): string =>
  `select ${rules.rowKey(table)} as row_key, ${table} as fields from source.${table}`;

/** Copies a table before a fix runs, so that its rows can be compared afterwards. */
async function watch(copy: Database, name: string, rules: FixRules): Promise<WatchedTable> {
  const before = `memory.before_${name}`;
  await copy.run(`create table ${before} as ${keyedRows(name, rules)}`);
  return { name, columns: await copy.columnsOf(`source.${name}`), before };
}

async function runStatements(copy: Database, sql: string, path: string): Promise<void> {
  await copy.use('source');
  // `select 1` is added so that there is a statement to run even if the file has only comments.
  await copy.run(`${sql}\n; select 1`).catch((error: unknown) => Promise.reject(mistakeIn(path, error)));
  // DuckDB refuses `begin` inside a transaction, which shows whether the fix has left one open.
  const isInTransaction = await copy.run('begin; commit').then(
    () => false,
    (error: unknown) => (/within a transaction/.test(messageOf(error)) ? true : Promise.reject(error)),
  );
  if (isInTransaction)
    throw badInput(
      `${path}: the fix begins a transaction, and does not commit it. End it with commit, or leave out begin.`,
    );
}

async function requireSameColumns(copy: Database, { name, columns }: WatchedTable, path: string): Promise<void> {
  const columnsNow = await copy.columnsOf(`source.${name}`).catch((): string[] => []);
  if (columnsNow.join() !== columns.join())
    throw badInput(`${path}: a fix may change the rows of ${name}, but not change the table itself.`);
}

const differingRows = ({ name, before }: WatchedTable, rules: FixRules): string => `
  select row_key, to_json(old.fields), to_json(new.fields)
  from ${before} as old full join (${keyedRows(name, rules)}) as new using (row_key)
  where old.fields is distinct from new.fields`;

async function applyFix(
  copy: Database,
  sourceTables: string[],
  rules: FixRules,
  path: string,
  position: number,
): Promise<void> {
  const sql = readTextFile(path);
  // The SQL is not parsed. Any table whose name occurs in it as a word is taken to be one that it may change.
  const words = new Set(sql.toLowerCase().match(/\w+/g));
  const watched: WatchedTable[] = [];
  for (const name of sourceTables) if (words.has(name)) watched.push(await watch(copy, name, rules));

  await runStatements(copy, sql, path);

  for (const table of watched) {
    await requireSameColumns(copy, table, path);
    await rules.afterFix(copy, table, path);
    // change_tables.sql has made the table differing_rows, and record_changes.sql reads it.
    await copy.run(`insert into differing_rows ${differingRows(table, rules)}`);
    await copy.runFile('stages/fixes/record_changes.sql', { position, fix: basename(path), table_name: table.name });
    await copy.run(`truncate differing_rows; drop table ${table.before}`);
  }
}

/** The fixes run in a database of their own, where they can reach no file but the copy. */
async function fixCopy(file: string, { settings, draft, signal }: StageContext, rules: FixRules): Promise<void> {
  await withDatabase(resourcesOf(settings, draft.folder, signal), async (copy) => {
    await attachStore(copy, 'source', file, 'read_write');
    const tables = await copy.texts("select table_name from duckdb_tables where database_name = 'source' order by all");
    await copy.runFile('stages/fixes/change_tables.sql');
    // A checkpoint would give the rows other values of `rowid`, so none may happen by itself.
    await copy.run("set checkpoint_threshold = '1TB'; set enable_external_access = false");
    for (const [index, path] of (settings.fixes ?? []).entries()) await applyFix(copy, tables, rules, path, index + 1);
    await copy.run('checkpoint source');
  });
}

/**
 * Does `work` while `source` is a copy that the settings' fixes have edited. The source store stays as it was loaded.
 */
export async function withFixedSource(
  database: Database,
  context: StageContext,
  rules: FixRules,
  work: () => Promise<void>,
): Promise<void> {
  const file = join(database.scratch, 'fixed.duckdb');
  copyFileSync(context.draft.read(FILES.source), file, constants.COPYFILE_FICLONE);
  chmodSync(file, 0o600);
  await fixCopy(file, context, rules);
  await database.run('alter database source set alias to as_loaded');
  try {
    await attachStore(database, 'source', file);
    await work();
  } finally {
    await database.run('detach database if exists source; alter database as_loaded set alias to source');
    rmSync(file);
  }
}
