// Adds what a run has made to the graph: the tables' row counts and the tests' results. The stores must be attached.
import type { Database } from '../../base/database.js';
import { quotedName, quotedTable } from '../../base/sql-text.js';
import { resultIn } from '../../pipeline/data-tests.js';
import { columnsIn } from './columns.js';
import type { GraphStage, GraphTest } from './model.js';
import type { Outline } from './outline.js';
import type { Standing } from './standing.js';

const stateOf = ({ states }: Standing, stage: string): GraphStage['state'] =>
  states.find(({ name }) => name === stage)?.state ?? 'not run';

async function resultOf(database: Database, standing: Standing, test: GraphTest): Promise<GraphTest['result']> {
  const { name, stage } = test;
  const state = stateOf(standing, stage);
  if (state === 'current') {
    // A record lists none of rutefly's tests that passed.
    const { rows = 0, firstRows = [] } = standing.records[stage]?.tests?.find((each) => each.name === name) ?? {};
    return { rows, firstRows };
  }
  // A stage that did not end has no record, and nothing says which of its tests had passed by then.
  const hasRows = state === 'failed' && (await database.hasTable('target', name));
  return hasRows && test.severity === 'error' ? resultIn(database, `target.tests.${quotedName(name)}`) : undefined;
}

export async function addResults(database: Database, standing: Standing, { tables, tests }: Outline): Promise<void> {
  const stored = await columnsIn(database);
  for (const table of tables) {
    const columns = stored.get(table.name);
    const state = stateOf(standing, table.stage);
    // The store may still have the tables of a stage whose result is gone, and has only some of one that failed.
    if (!columns || state === 'not run' || state === 'failed') continue;
    table.rows = await database.count(quotedTable(table.name));
    // The columns of a pivot depend on its rows.
    if (table.name.startsWith('own.') && state === 'current') table.columns = columns;
  }
  for (const test of tests) test.result = await resultOf(database, standing, test);
}
