import type { Database } from '../base/database.js';
import type { StageState } from './stage-states.js';

export interface MadeTable {
  table: string;
  rows: number;
  /** Against the table that it replaces, if there was one. A changed row counts as gone and as new. */
  before?: { rows: number; gone: number; new: number };
}

/** What a stage of a partial run made. */
export interface Made {
  stage: string;
  /** What `count` is of. */
  unit: string;
  count: number;
  countBefore?: number;
  tables: MadeTable[];
  /** Its files other than the stores, and whether each is byte for byte the one that it replaces. */
  files: { file: string; isSame?: boolean }[];
}

/** The name under which the target store that a run replaces is attached. */
export const BEFORE = 'replaced';

async function against(database: Database, table: string): Promise<MadeTable['before']> {
  const old = table.replace('target', BEFORE);
  const change = await database.row<{ gone: number; new: number }>(`
    select coalesce(sum(greatest(-gain, 0)), 0) as gone, coalesce(sum(greatest(gain, 0)), 0) as new from (
      select sum(side) as gain
      from (select hash(whole_row) as content, 1 as side from ${table} as whole_row union all select hash(whole_row), -1 from ${old} as whole_row)
      group by content)`);
  return { rows: await database.count(old), ...change };
}

/** Compares the tables that a stage filled with those that it had filled before. */
export async function madeTables(database: Database, { record }: StageState, tables: string[]): Promise<MadeTable[]> {
  const had = record
    ? await database.texts(`select 'target.' || table_name from duckdb_tables where database_name = '${BEFORE}'`)
    : [];
  const made: MadeTable[] = [];
  for (const table of new Set(tables)) {
    const before = had.includes(table) ? await against(database, table) : undefined;
    made.push({ table, rows: await database.count(table), before });
  }
  return made;
}
