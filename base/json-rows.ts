// Rows pass between TypeScript and DuckDB as JSON, which is faster than value by value and can hold lists of structs.
import { type Database, sqlString } from './database.js';

/** A query without rows of some columns, written as "name type, name type". */
export const noRows = (columns: string): string =>
  `select nothing.* from (select null::struct(${columns}) as nothing) where false`;

/** Replaces a temporary table of such columns with one of some objects. */
export async function tableOfObjects(
  database: Database,
  table: string,
  columns: string,
  rows: readonly object[],
  batch = 20_000,
): Promise<void> {
  await database.run(`create or replace temp table ${table} as ${noRows(columns)}`);
  const structure = sqlString(JSON.stringify([`struct(${columns})`]));
  for (let first = 0; first < rows.length; first += batch)
    await database.run(
      `insert into ${table} select each.* from (select unnest(from_json($rows, ${structure})) as each)`,
      {
        rows: JSON.stringify(rows.slice(first, first + batch)),
      },
    );
}
