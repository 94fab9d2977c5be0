// Adds what a run has made to the graph: the tables' row counts and the tests' results. The stores must be attached.
import type { Database } from '../../base/database.js';
import { quotedName, quotedTable } from '../../base/sql-text.js';
import { resultIn } from '../../pipeline/data-tests.js';
import { columnsIn } from './columns.js';
import type { GraphStage, GraphTest } from './model.js';
import type { Outline } from './outline.js';
import { untouchedFiles } from './own-staleness.js';
import type { Standing } from './standing.js';

type State = GraphStage['state'];

async function resultOf(
  database: Database,
  standing: Standing,
  test: GraphTest,
  state: State,
): Promise<GraphTest['result']> {
  const { name, stage, isBeforePublishing } = test;
  if (isBeforePublishing) return undefined;
  if (state === 'current') {
    // A record lists none of rutefly's tests that passed.
    const { rows = 0, firstRows = [] } = standing.records[stage]?.tests?.find((each) => each.name === name) ?? {};
    return { rows, firstRows };
  }
  // A stage that did not end has no record, and nothing says which of its tests had passed by then.
  const hasRows = state === 'failed' && (await database.hasTable('target', name));
  return hasRows && test.severity === 'error' ? resultIn(database, `target.tests.${quotedName(name)}`) : undefined;
}

export async function addResults(database: Database, standing: Standing, outline: Outline): Promise<void> {
  const untouched = untouchedFiles(standing, outline);
  const stateOf = (stage: string, file = ''): State =>
    untouched.has(file) ? 'current' : (standing.states.find(({ name }) => name === stage)?.state ?? 'not run');
  const stored = await columnsIn(database);
  for (const table of outline.tables) {
    const columns = stored.get(table.name);
    const state = stateOf(table.stage, table.sql[0]?.file);
    table.state = state;
    // The store may still have the tables of a stage whose result is gone, and has only some of one that failed.
    if (!columns || state === 'not run' || state === 'failed') continue;
    table.rows = await database.count(quotedTable(table.name));
    // The columns of a pivot depend on its rows.
    if (table.name.startsWith('own.') && state === 'current') table.columns = columns;
  }
  for (const test of outline.tests)
    test.result = await resultOf(database, standing, test, stateOf(test.stage, test.file));
}
