// Follows the graph from one table, to all that it is made from and all that is made from it.
import { badInput } from '../../base/failure.js';
import { withoutStore } from '../../base/table-definitions.js';
import { listed, nearMatches } from '../../base/wording.js';
import { folded, SEARCHED_STORES } from '../../pipeline/lineage.js';
import type { GraphTable, Relative, Trace } from './model.js';

const shortName = ({ name, kind }: GraphTable): string =>
  kind === 'file' ? name.replace(/.*\//, '') : withoutStore(name);

/** A name without its store means what it would in a query. */
function tableNamed(tables: readonly GraphTable[], typed: string): string {
  const wanted = folded(typed.normalize());
  for (const candidate of [wanted, ...SEARCHED_STORES.map((store) => `${store}.${wanted}`), `out/${wanted}`]) {
    const table = tables.find(({ name }) => folded(name) === candidate);
    if (table) return table.name;
  }
  const short = withoutStore(wanted);
  const near = nearMatches(short, tables.map(shortName)).flatMap((match) =>
    tables.filter((table) => shortName(table) === match),
  );
  const containing = tables.filter((table) => short !== '' && folded(shortName(table)).includes(short));
  const names = [...new Set([...near, ...containing])].map(({ name }) => name);
  const advice =
    names.length > 0
      ? `Did you mean ${names.slice(0, 3).join(' or ')}?`
      : `It has ${listed(tables.map(({ name }) => name))}.`;
  throw badInput(`The graph has no table ${typed}.\n${advice}`);
}

/** All that `next` leads to from a table, nearest first. */
function reachedFrom(start: string, next: (name: string) => string[]): Relative[] {
  const stepsTo = new Map([[start, 0]]);
  for (const [name, steps] of stepsTo)
    for (const other of next(name)) if (!stepsTo.has(other)) stepsTo.set(other, steps + 1);
  return [...stepsTo].slice(1).map(([name, steps]) => ({ name, steps }));
}

export const readersOf = (tables: readonly GraphTable[], table: string): string[] =>
  tables.filter(({ madeFrom }) => madeFrom.includes(table)).map(({ name }) => name);

export function traceOf(tables: readonly GraphTable[], typed: string): Trace {
  const table = tableNamed(tables, typed);
  return {
    table,
    upstream: reachedFrom(table, (name) => tables.find((each) => each.name === name)?.madeFrom ?? []),
    downstream: reachedFrom(table, (name) => readersOf(tables, name)),
  };
}
