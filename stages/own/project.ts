// Reads the user's own tables and tests, and puts the tables in the order in which they can be made.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { tableFilledBy } from '../../base/sql-files.js';
import { descriptionOf, matchesInCode } from '../../base/sql-text.js';
import { readSchema, withoutStore } from '../../base/table-definitions.js';
import { type DataTest, testFrom } from '../../pipeline/data-tests.js';
import { folded, tablesReadBy } from '../../pipeline/lineage.js';
import { type OwnFile, ownFilesIn, readOwnQuery } from '../../pipeline/own-sql.js';
import { requireOneQuery } from '../../pipeline/sql-errors.js';
import type { Warning } from '../../pipeline/warning.js';
import { TIMETABLE_TESTS } from '../../timetable/checks.js';
import { TESTS as LEG_TESTS } from '../legs/stage.js';
import { QUERYABLE_TESTS } from '../publish/checks/test-files.js';

export interface OwnQuery extends OwnFile {
  /** The table that gets its rows: `own.NAME` or `tests.NAME`. */
  table: string;
  about: string;
  query: string;
  /** The tables that it reads, by itself or through a view. */
  reads: string[];
}

export type OwnTest = OwnQuery & { test: DataTest };

export interface Project {
  /** Each comes after all that it reads. */
  tables: OwnQuery[];
  tests: OwnTest[];
  /** The tests that read the tables of the checks before publishing. They are run with those checks. */
  publishTests: OwnTest[];
}

const tableOf = ({ kind, name }: OwnFile): string => `${kind === 'table' ? 'own' : 'tests'}.${name}`;

const RESERVED = [
  'own.store_format',
  ...[...LEG_TESTS, ...TIMETABLE_TESTS, ...QUERYABLE_TESTS].map((file) => `tests.${tableFilledBy(file)}`),
];

function refuseTakenNames(files: readonly OwnFile[]): void {
  const pathsByTable = new Map<string, string>();
  for (const file of files) {
    const table = folded(tableOf(file));
    const other = pathsByTable.get(table);
    if (other) throw badInput(`Both ${other} and ${file.path} would make ${table}. Rename one.`);
    if (RESERVED.includes(table)) throw badInput(`rutefly has a ${file.kind} named ${file.name}. Rename ${file.path}.`);
    pathsByTable.set(table, file.path);
  }
}

/** Reads a file that must be one query. */
async function queryIn(database: Database, { path }: OwnFile): Promise<string> {
  const query = readOwnQuery(path);
  await requireOneQuery(database, query, path);
  return query;
}

const readsChecks = (reads: string[]): boolean => reads.some((name) => name.startsWith('checks.'));

/** Puts each table after those that it reads. */
function inOrder(tables: readonly OwnQuery[]): OwnQuery[] {
  const byName = new Map(tables.map((each) => [each.table, each]));
  const ordered = new Set<OwnQuery>();
  function add(table: OwnQuery, waiting: OwnQuery[]): void {
    if (ordered.has(table)) return;
    if (waiting.includes(table)) {
      const [first, ...rest] = [...waiting.slice(waiting.indexOf(table)), table].map(({ path }) => path);
      throw badInput(
        `Your tables read each other in a circle: ${first} reads ${rest.join(', which reads ')}. Remove one of those reads.`,
      );
    }
    for (const read of table.reads.flatMap((name) => byName.get(name) ?? [])) add(read, [...waiting, table]);
    ordered.add(table);
  }
  for (const table of tables) add(table, []);
  return [...ordered];
}

/** `stored` names the tables of the source and target stores. None of them needs to be attached. */
export async function readProject(database: Database, folder: string | null, stored: string[]): Promise<Project> {
  const files = ownFilesIn(folder);
  refuseTakenNames(files);
  const texts: string[] = [];
  for (const file of files) texts.push(await queryIn(database, file));
  const checks = readSchema('schemas/checks.sql').tables.map(({ name }) => name);
  const known = [...stored, ...checks, ...files.filter(({ kind }) => kind === 'table').map(tableOf)];
  const allReads = await tablesReadBy(database, texts, known);

  const queries = files.map((file, index): OwnQuery => {
    const query = texts[index] ?? '';
    const table = tableOf(file);
    const { tables = [], isExact } = allReads[index] ?? {};
    const test = tables.find((name) => name.startsWith('tests.'));
    if (test)
      throw badInput(`${file.path} reads ${test}. A query may read source, target and own tables, but no test.`);
    // A query that the parser cannot see through is taken to read all tables, but neither itself nor those of the checks.
    const reads = isExact ? tables : tables.filter((name) => name !== table && !checks.includes(name));
    if (file.kind === 'table' && readsChecks(reads))
      throw badInput(`${file.path} reads the tables of the checks before publishing, which only a test can do.`);
    return { ...file, table, about: descriptionOf(query), query, reads };
  });
  const tests = queries
    .filter(({ kind }) => kind === 'test')
    .map((each) => ({ ...each, test: { ...testFrom(each.name, each.query, each.path), file: each.path } }));
  return {
    tables: inOrder(queries.filter(({ kind }) => kind === 'table')),
    tests: tests.filter(({ reads }) => !readsChecks(reads)),
    publishTests: tests.filter(({ reads }) => readsChecks(reads)),
  };
}

/** A note for each query that names a table without its store, and so gets rutefly's where the user has one too. */
export function hiddenTables({ tables, tests }: Project): Warning[] {
  return [...tables, ...tests].flatMap(({ table, file, query, reads }) =>
    reads.flatMap((read) => {
      const name = withoutStore(read);
      const hides = (own: OwnQuery): boolean => folded(own.name) === name && own.table !== table;
      if (read.startsWith('own.') || !tables.some(hides)) return [];
      if (matchesInCode(query, new RegExp(`\\b(from|join)\\s+${name}\\b`)).length === 0) return [];
      const message = `${file} reads ${name}, which is ${read}. For your own table, write own.${name}.`;
      return { kind: 'hidden_table', subject: name, message };
    }),
  );
}
