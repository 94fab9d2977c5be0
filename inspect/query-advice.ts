// Tells the user of `sql` when the tables that a query reads are out of date, or why a test has no table.
import { existsSync } from 'node:fs';
import type { Database } from '../base/database.js';
import { badInput, Failure } from '../base/failure.js';
import { tableFilledBy } from '../base/sql-files.js';
import { allTables, withoutStore } from '../base/table-definitions.js';
import { isFailure, outcomeOf } from '../pipeline/data-tests.js';
import type { Invocation } from '../pipeline/invocation.js';
import { keyTestsOf } from '../pipeline/key-tests.js';
import { readLedger } from '../pipeline/ledger.js';
import { folded, namedBy } from '../pipeline/lineage.js';
import { ownFilesIn } from '../pipeline/own-sql.js';
import { factsOf, makesTimetable, testsIn } from '../pipeline/stage.js';
import { withWorkDatabase } from '../pipeline/stores.js';
import { FILES, Workspace } from '../pipeline/workspace.js';
import { commandOn } from '../settings/command.js';
import { own } from '../stages/own/stage.js';
import { stagesOf } from '../stages/stages.js';
import { staleness } from './freshness.js';
import { attachSearchedStores } from './searched-stores.js';

export interface AskedQuery {
  text: string;
  /** The words that give it to `rutefly sql` again. */
  words: string[];
}

/** The tables of the attached stores, as `target.legs`, `own.NAME` or `tests.NAME`. */
const tablesIn = async (database: Database): Promise<string[]> =>
  (
    await database.texts(`
      select if(schema_name = 'tests', 'tests', database_name) || '.' || table_name
      from duckdb_tables
      where database_name in ('source', 'target', 'own') or schema_name = 'tests'`)
  ).map(folded);

/** How to ask the same of what the last run made, if it failed and its stores were kept. */
export function askingFailedRun({ workspace }: Invocation, { words }: AskedQuery): string | undefined {
  if (!existsSync(new Workspace(workspace.failed).path(FILES.source))) return undefined;
  return `To query what that run made: ${commandOn(workspace.failed, 'sql', ...words)}`;
}

/** The tests that the last run failed, in words, and the user's tables and tests that the workspace could have. */
const ownState = ({ workspace, given }: Invocation): Promise<{ failures: string[]; tables: string[] }> =>
  readLedger(workspace.ledger, (ledger) => {
    const lastRun = ledger?.lastRun;
    const failed = lastRun?.outcome === 'failed' ? lastRun.finished : {};
    const folder = given.settings.sqlFolder ?? ledger?.contents.settings.sqlFolder ?? null;
    const files = ownFilesIn(folder).map(({ kind, name }) => `${kind === 'table' ? 'own' : 'tests'}.${name}`);
    const made = (factsOf(own, failed)?.tables ?? []).map(({ name }) => name);
    return { failures: testsIn(failed).filter(isFailure).map(outcomeOf), tables: [...files, ...made].map(folded) };
  });

/** The tables that rutefly's own tests would fill in this workspace, which has the tables `present`. */
async function builtInTests({ workspace }: Invocation, present: string[]): Promise<string[]> {
  const ofStages = (await stagesOf(workspace)).flatMap(({ tests = [] }) => tests.map(tableFilledBy));
  const checked = allTables().filter(({ name }) => name.startsWith('target.') && present.includes(name));
  return [...ofStages, ...checked.flatMap((table) => keyTestsOf(table)).map(({ name }) => name)].map(
    (name) => `tests.${name}`,
  );
}

const failedRunHas = (invocation: Invocation, table: string): Promise<boolean> =>
  withWorkDatabase(invocation, async (database) => {
    await attachSearchedStores(database, invocation, new Workspace(invocation.workspace.failed));
    return (await tablesIn(database)).includes(table);
  });

function noTableOfTest(table: string, isCurrent: boolean): string {
  const outcome = isCurrent ? 'passed' : 'passed or has not run';
  return `The test ${withoutStore(table)} ${outcome}, so there is no table ${table}: rutefly's own tests get one only when they return rows.`;
}

/** Explains DuckDB's error for a query that reads `own` in a workspace without that store. */
export function withAdviceOnOwn(error: unknown): unknown {
  if (!(error instanceof Failure && /schema "own" does not exist/i.test(error.message))) return error;
  return badInput(
    `${error.message}\nThe workspace has no tables of yours. A run makes and keeps them only if it has the setting sqlFolder, as from --config.`,
  );
}

/** Warns if the query may give old rows, and refuses it if a table that it reads is absent for a known reason. */
export async function adviseOn(
  database: Database,
  invocation: Invocation,
  asked: AskedQuery,
  ownDamage?: string,
): Promise<void> {
  const { workspace, observer } = invocation;
  const { failures, tables: expected } = await ownState(invocation);
  // Most workspaces have nothing of the user's own, and their queries then need no analysis.
  const mayReadOwn = expected.length + failures.length > 0 || existsSync(workspace.path(FILES.own));
  const isAnalysed = mayReadOwn || /\btests\b/i.test(asked.text);
  const present = isAnalysed ? await tablesIn(database) : [];
  const known = [...present, ...expected].filter((table) => !table.startsWith('tests.'));
  const [named] = isAnalysed ? await namedBy(database, [asked.text], known) : [];
  const reads = (named?.tables ?? []).filter((table) => /^(own|tests)\./.test(table));
  const absent = named?.isExact ? reads.find((table) => !present.includes(table)) : undefined;
  const builtIn = reads.length > 0 ? await builtInTests(invocation, present) : [];
  const readsOwn = reads.some((table) => !builtIn.includes(table));
  if (ownDamage && absent && !builtIn.includes(absent)) throw badInput(ownDamage);
  if (ownDamage) observer?.warn?.(ownDamage);

  const askFailed = askingFailedRun(invocation, asked);
  const why = failures.map((failure) => ` ${failure}.`).join('');
  const unchanged = `The last run failed, and left ${workspace.folder} as it was.${why}`;
  if (absent && askFailed && (await failedRunHas(invocation, absent)))
    throw badInput(`There is no table ${absent} here. ${unchanged}\n${askFailed}`);
  const isBehindFailedRun = reads.length > 0 && !absent && failures.length > 0 && askFailed !== undefined;
  if (isBehindFailedRun) observer?.warn?.(`${unchanged} The query reads tables from before that run.\n${askFailed}`);

  // To run again would not help after a failed test, so the own stage is then not called stale as well.
  const judgesOwn = readsOwn && !isBehindFailedRun;
  const stale = await staleness(invocation, (stage) => makesTimetable(stage) || (judgesOwn && stage === own));
  if (stale) {
    const remedy = reads.length > 0 ? `\nTo bring it up to date: ${stale.command}` : '';
    observer?.warn?.(`${stale.message} Its tables, and those of later stages, may be out of date.${remedy}`);
  }
  if (absent && builtIn.includes(absent)) throw badInput(noTableOfTest(absent, !stale && existsSync(workspace.ledger)));
}
