// A dump's stores are dropped after its run, so the rows of each test that returned any are kept as a Parquet file.
// They are in tests/ of the dump's folder, beside its delivery.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlString } from '../../base/database.js';
import { placeWhole } from '../../base/files/whole-file.js';
import { quotedName } from '../../base/sql-text.js';

/** The file's path inside the dump's folder. */
export const rowsFileOf = (test: string): string => `tests/${test}.parquet`;

/** Parquet has no negative interval, and DuckDB would round a very large integer. Such a column is kept as text. */
async function storedForm(database: Database, table: string, column: string, type: string): Promise<string> {
  const value = quotedName(column);
  // Any sum of integers has this type, and nearly all fit a decimal.
  if (type === 'HUGEINT' && (await database.count(`${table} where ${value} not between -1e37 and 1e37`)) === 0)
    return `${value}::decimal(38, 0) as ${value}`;
  return /\b(INTERVAL|U?HUGEINT|BIGNUM|UNION|VARIANT)\b/.test(type) ? `${value}::varchar as ${value}` : value;
}

/** Writes the rows of the tests in the attached stores, and gives the names of the tests that had any. */
export async function saveTestRows(database: Database, folder: string): Promise<string[]> {
  const saved: string[] = [];
  for (const { store, name, column_names, column_types } of await database.rowsOf('archive/backfill/test_tables.sql')) {
    const table = `${store}.tests.${quotedName(name)}`;
    if ((await database.count(table)) === 0) continue;
    const values: string[] = [];
    for (const [index, column] of column_names.entries())
      values.push(await storedForm(database, table, column, column_types[index] ?? ''));
    await placeWhole(join(folder, rowsFileOf(name)), (path) =>
      database.run(`copy (select ${values} from ${table}) to ${sqlString(path)} (format parquet)`),
    );
    saved.push(name);
  }
  return saved;
}

/** Removes the files of all tests but these, and the folder if there are none. */
export function removeOtherTestRows(folder: string, tests: readonly string[]): void {
  const rowsFolder = join(folder, 'tests');
  if (tests.length === 0) rmSync(rowsFolder, { recursive: true, force: true });
  const wanted = tests.map(rowsFileOf);
  for (const file of existsSync(rowsFolder) ? readdirSync(rowsFolder) : [])
    if (!wanted.includes(`tests/${file}`)) rmSync(join(rowsFolder, file), { recursive: true });
}
