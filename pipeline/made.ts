// After a run with --from, --to or --only, the summary says what each stage made, and how that differs from before.

import { existsSync } from 'node:fs';
import type { Database } from '../base/database.js';
import { digestFile } from '../base/digest.js';
import type { Draft } from './draft.js';
import type { RunRecord } from './ledger.js';
import { tableOf } from './sql-steps.js';
import type { StageRun } from './stage-run.js';
import { attachStore } from './stores.js';
import { FILES, isStore, type WorkspaceFile } from './workspace.js';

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
const BEFORE = 'replaced';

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

/** `hadRun` says whether the stage that filled the tables had a result before. */
async function madeTables(database: Database, tables: string[], hadRun: boolean): Promise<MadeTable[]> {
  const had = hadRun
    ? await database.texts(
        `select 'target.' || table_name from duckdb_tables where database_name = '${BEFORE}' and schema_name = 'main'`,
      )
    : [];
  const made: MadeTable[] = [];
  for (const table of new Set(tables)) {
    const before = had.includes(table) ? await against(database, table) : undefined;
    made.push({ table, rows: await database.count(table), before });
  }
  return made;
}

/** Compares what each stage made in the draft with what the workspace still has. */
export async function compareWithWorkspace(
  database: Database,
  draft: Draft,
  stageRuns: readonly StageRun[],
  finished: RunRecord['finished'],
): Promise<Made[]> {
  const { workspace } = draft;
  // A store that is missing or damaged has nothing to compare with.
  if (draft.written.has(FILES.target))
    await attachStore(database, BEFORE, workspace.path(FILES.target)).catch(() => {});
  const isSame = (file: WorkspaceFile): boolean | undefined =>
    existsSync(workspace.path(file)) ? digestFile(workspace.path(file)) === digestFile(draft.read(file)) : undefined;
  const made: Made[] = [];
  for (const { state, sqlRun } of stageRuns) {
    const { name, counts, outputs } = state.stage;
    const files = outputs.filter((file) => !isStore(file) && file !== FILES.validation);
    made.push({
      stage: name,
      unit: counts[1],
      count: finished[name]?.rowsOut ?? 0,
      countBefore: state.record?.rowsOut,
      tables: await madeTables(database, sqlRun.map(tableOf), state.record !== undefined),
      files: files.map((file) => ({ file, isSame: isSame(file) })),
    });
  }
  return made;
}
