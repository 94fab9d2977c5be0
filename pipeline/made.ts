// After a run with --from, --to or --only, the summary says what each stage made, and how that differs from before.
import type { Database } from '../base/database.js';
import type { StageState } from './stage-states.js';

export interface MadeTable {
  table: string;
  rows: number;
  /** The comparison with the table that it replaces, if there was one. A changed row counts as gone and as new. */
  before?: { rows: number; gone: number; new: number };
}

/** What a stage of a partial run made. */
export interface Made {
  stage: string;
  /** The noun for `count`, such as leg. */
  unit: string;
  count: number;
  countBefore?: number;
  tables: MadeTable[];
  /** Its files other than the stores, and whether each is byte for byte the one that it replaces. */
  files: { file: string; isSame?: boolean }[];
}

/** The name under which the target store that a run replaces is attached. */
export const BEFORE = 'replaced';

/**
 * Counts the rows of one table that the other lacks. A row that stands twice in one and once in the other counts once.
 */
function countRowsOnlyIn(database: Database, table: string, other: string): Promise<number> {
  const hashesOf = (name: string): string => `select hash(whole_row) from ${name} as whole_row`;
  return database.count(`(${hashesOf(table)} except all ${hashesOf(other)})`);
}

/** Compares a table of the new target store with the same table in the store that it replaces. */
async function against(database: Database, table: string): Promise<MadeTable['before']> {
  const old = table.replace('target', BEFORE);
  const rows = await database.count(old);
  const gone = await countRowsOnlyIn(database, old, table);
  const kept = rows - gone;
  return { rows, gone, new: (await database.count(table)) - kept };
}

/**
 * Compares the tables that a stage filled with those that it had filled before. `record` is its last result, if any.
 */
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
