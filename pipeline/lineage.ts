// Works out which tables a query reads, with DuckDB's parser. The answer orders the work of a run, decides what must be
// run again, and is what `rutefly graph` draws. A table is named with its store, as in `target.legs` or `own.busiest`.
import type { Database } from '../base/database.js';
import { withoutComments } from '../base/sql-text.js';
import { allDefinitions, withoutStore } from '../base/table-definitions.js';

/** A node of the parser's tree, with the fields that matter here. */
interface Node {
  type?: string;
  catalog_name?: string;
  schema_name?: string;
  table_name?: string;
  function_name?: string;
  /** In a table function, the call, whose `children` are its arguments: texts (`value`) or names (`column_names`). */
  function?: { function_name?: string; children?: { value?: { value?: unknown }; column_names?: string[] }[] };
  cte_name?: string;
  cte_map?: { map?: { key: string; value: Node }[] };
}

interface Parsed {
  error: boolean;
  statements?: Node[];
}

/** A name without a store is looked for in these, in this order. */
export const SEARCHED_STORES = ['target', 'source', 'own'] as const;

/** Lets a connection's queries name the tables of all three stores as the analysis takes them. */
export const useAllStores = (database: Database): Promise<void> =>
  database.run(`set search_path = '${['memory', ...SEARCHED_STORES].map((store) => `${store}.main`)}'`);

/** These functions take a table's name or a query as text, which the parser does not look into. */
const OPAQUE_FUNCTIONS = ['query', 'query_table'];

/** DuckDB ignores the case of the letters A to Z in a name, and of no others. */
export const folded = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

async function parse(database: Database, queries: readonly string[]): Promise<Parsed[]> {
  const trees = await database.texts(
    'select json_serialize_sql(unnest($queries), skip_null := true, skip_empty := true, skip_default := true)::varchar',
    { queries },
  );
  return trees.map((tree) => JSON.parse(tree));
}

interface Mentions {
  /** As they are written, in lower case: `target.legs`, or only `legs`. */
  tables: Set<string>;
  functions: Set<string>;
}

function nameOf({ catalog_name, schema_name, table_name = '' }: Node): string {
  const isInMain = folded(schema_name ?? 'main') === 'main';
  const qualifier = isInMain ? catalog_name : schema_name;
  return folded(qualifier ? `${qualifier}.${table_name}` : table_name);
}

/** Whether a table function may be given a table by its name. Others, such as `unnest`, are given columns. */
const takesTable = (name: string): boolean =>
  name.startsWith('histogram') || allDefinitions().some((each) => withoutStore(each.name) === name);

function tablesIn(node: Node): string[] {
  if (node.type === 'BASE_TABLE') return [nameOf(node)];
  const { function_name, children = [] } = node.function ?? {};
  if (!function_name || !takesTable(folded(function_name))) return [];
  return children.map(({ value, column_names }) => folded(column_names?.join('.') ?? String(value?.value)));
}

/** Collects what a tree names. `steps` are the names that `with` has defined, which hide tables of those names. */
function collect(node: Node, steps: readonly string[], found: Mentions): void {
  const inScope = node.cte_name ? [...steps, folded(node.cte_name)] : [...steps];
  for (const { key, value } of node.cte_map?.map ?? []) {
    collect(value, inScope, found);
    inScope.push(folded(key));
  }
  for (const name of tablesIn(node)) if (!inScope.includes(name)) found.tables.add(name);
  if (node.function_name) found.functions.add(folded(node.function_name));
  for (const [field, child] of Object.entries(node))
    if (field !== 'cte_map' && typeof child === 'object' && child !== null) collect(child, inScope, found);
}

/**
 * What a query may read when the parser's tree does not tell, as with a `pivot` that lists no values: all of rutefly's
 * tables, and each of the user's whose name occurs in it.
 */
function possiblyRead(query: string, tables: readonly string[]): string[] {
  const text = folded(withoutComments(query));
  const occurs = (name: string): boolean =>
    new RegExp(`(?<!\\w)${folded(name).replace(/\W/g, '\\$&')}(?!\\w)`).test(text);
  return tables.filter((table) => !table.startsWith('own.') || occurs(table.slice('own.'.length)));
}

export interface Reads {
  tables: string[];
  /** False if the parser could not tell, so that these are all the tables that the query might read. */
  isExact: boolean;
}

/**
 * For each query, those of `tables` and of rutefly's views and macros that it names, and any test's rows. The parser
 * needs none of them to exist.
 */
export async function namedBy(
  database: Database,
  queries: readonly string[],
  tables: readonly string[],
): Promise<Reads[]> {
  const definitions = allDefinitions();
  const known = new Map([...definitions.map(({ name }) => name), ...tables].map((name) => [folded(name), name]));
  const resolved = (name: string): string | undefined =>
    [name, ...SEARCHED_STORES.map((store) => `${store}.${name}`)].map((each) => known.get(each)).find(Boolean);

  return (await parse(database, queries)).map(({ error, statements = [] }, index) => {
    const found: Mentions = { tables: new Set(), functions: new Set() };
    for (const statement of statements) collect(statement, [], found);
    // The table that one of rutefly's macros is given has been counted where it is called.
    const isOurs = definitions.some(({ query }) => query === queries[index]);
    if (error || (!isOurs && OPAQUE_FUNCTIONS.some((name) => found.functions.has(name))))
      return { tables: possiblyRead(queries[index] ?? '', tables), isExact: false };
    const macros = definitions.filter(
      ({ kind, name }) => kind === 'macro' && found.functions.has(name.split('.')[1] ?? ''),
    );
    const relations = [...found.tables].flatMap((name) => (name.startsWith('tests.') ? name : (resolved(name) ?? [])));
    return { tables: [...new Set([...relations, ...macros.map(({ name }) => name)])].sort(), isExact: true };
  });
}

/** For each query, those of `tables` that it reads, by itself or through a view or a macro. */
export async function tablesReadBy(
  database: Database,
  queries: readonly string[],
  tables: readonly string[],
): Promise<Reads[]> {
  const direct = await namedBy(database, queries, tables);
  const behind = new Map<string, string[]>();
  for (let names = direct.flatMap((reads) => reads.tables); ; ) {
    const unopened = allDefinitions().filter(({ name }) => names.includes(name) && !behind.has(name));
    if (unopened.length === 0) break;
    const bodies = unopened.map(({ query }) => query);
    const inner = await namedBy(database, bodies, tables);
    for (const [index, { name }] of unopened.entries()) behind.set(name, inner[index]?.tables ?? []);
    names = inner.flatMap((reads) => reads.tables);
  }
  return direct.map(({ tables: names, isExact }) => {
    const reached = new Set(names);
    for (const name of reached) for (const inner of behind.get(name) ?? []) reached.add(inner);
    return { tables: [...reached].filter((name) => !behind.has(name)).sort(), isExact };
  });
}
