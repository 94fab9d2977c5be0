// Fills in what each table and test reads, with the analysis that orders a run. Unlike a run, the graph stops at a view.
import type { Database } from '../../base/database.js';
import { allDefinitions } from '../../base/table-definitions.js';
import { namedBy, type Reads } from '../../pipeline/lineage.js';
import type { GraphTable } from './model.js';
import type { Outline } from './outline.js';

/** What each query names, by its text. A macro is not drawn, so it stands for what it reads. */
async function readsOf(database: Database, queries: string[], tables: string[]): Promise<Map<string, Reads>> {
  const macros = allDefinitions().filter(({ kind }) => kind === 'macro');
  const all = await namedBy(database, [...macros.map(({ query }) => query), ...queries], tables);
  const behind = new Map(macros.map(({ name }, index) => [name, all[index]?.tables ?? []]));
  return new Map(
    all.slice(macros.length).map((reads, index) => {
      const reached = new Set(reads.tables);
      for (const name of reached) for (const inner of behind.get(name) ?? []) reached.add(inner);
      return [queries[index] ?? '', { ...reads, tables: [...reached].filter((name) => tables.includes(name)).sort() }];
    }),
  );
}

/** The tables without those of the other feed, unless a table's SQL or a test of the user's reads one all the same. */
function withoutUnused({ tables, tests, unused }: Outline): GraphTable[] {
  const read = [
    ...tables.filter(({ kind, isExact }) => kind === 'table' && isExact).flatMap(({ madeFrom }) => madeFrom),
    ...tests.filter(({ kind }) => kind === 'own').flatMap((test) => test.tables),
  ];
  return tables.filter(({ name }) => !unused.includes(name) || read.includes(name));
}

export async function connect(database: Database, outline: Outline): Promise<void> {
  const { tables, tests } = outline;
  const queries = [...tables.flatMap(({ sql }) => sql.map(({ text }) => text)), ...tests.map(({ sql }) => sql)];
  const relations = tables.filter(({ kind }) => kind !== 'file').map(({ name }) => name);
  const reads = await readsOf(database, queries, relations);
  for (const [index, table] of tables.entries()) {
    const found = table.sql.flatMap(({ text }) => reads.get(text) ?? []);
    if (found.length === 0) continue;
    table.isExact = found.every(({ isExact }) => isExact);
    // A query that the parser cannot see into still reads nothing that is made after it.
    const possible = (table.isExact ? tables : tables.slice(0, index)).map(({ name }) => name);
    const names = new Set(found.flatMap((each) => each.tables));
    table.madeFrom = [...names].filter((name) => name !== table.name && possible.includes(name));
  }
  for (const test of tests) if (test.kind !== 'key') test.tables = reads.get(test.sql)?.tables ?? [];

  outline.tables = withoutUnused(outline);
  const isShown = (name: string): boolean => outline.tables.some((table) => table.name === name);
  for (const table of tables) table.madeFrom = table.madeFrom.filter(isShown);
  for (const test of tests) test.tables = test.tables.filter(isShown);
}
