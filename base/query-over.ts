// Which Parquet files a query must read is known only when it runs. So a SQL file names its inputs as if they were
// tables, and they are put in front of it as a `with` clause. Unlike a view, that costs no statement of its own, and
// cannot be replaced by another request that shares the connection.
import { readSql } from './package.js';
import type { SqlFile } from './sql-files.js';

/** By the name that a SQL file uses for it: a table, or a query in brackets. */
export type Inputs = Record<string, string>;

/** The query of a SQL file with its inputs, in brackets. */
export function queryOver(path: SqlFile, inputs: Inputs): string {
  const steps = Object.entries(inputs).map(([name, rows]) => `${name} as not materialized (from ${rows})`);
  return `(with ${steps.join(', ')} from (${readSql(path)}\n))`;
}
