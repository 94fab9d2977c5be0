// Objects are handed to DuckDB as JSON, which is faster than value by value and can hold lists of structs.
import { type Database, sqlString } from './database.js';
import { slicesOf } from './grouping.js';

/** A query that has some columns and no rows. The columns are written as "name type, name type". */
export const noRows = (columns: string): string =>
  `select nothing.* from (select null::struct(${columns}) as nothing) where false`;

/** Makes a temporary table with such columns, or replaces it, and fills it from the objects' properties. */
export async function tableOfObjects(
  database: Database,
  table: string,
  columns: string,
  rows: readonly object[],
  rowsPerBatch = 20_000,
): Promise<void> {
  await database.run(`create or replace temp table ${table} as ${noRows(columns)}`);
  const structure = sqlString(JSON.stringify(`struct(${columns})`));
  // Each object is a line. Given one JSON array as a parameter, DuckDB would convert it while it plans the query, one
  // value at a time, which is several times slower.
  const insert = `
    insert into ${table}
    select each.* from (
      select from_json(line, ${structure}) as each from (select unnest(string_split($lines, chr(10))) as line)
    )`;
  for (const batch of slicesOf(rows, rowsPerBatch))
    await database.run(insert, { lines: batch.map((row) => JSON.stringify(row)).join('\n') });
}
