// A test of the data is a query that returns the rows that are wrong. rutefly's own tests and the user's are run alike,
// and the rows that a test returns are kept as the table `tests.NAME`.
import { type Database, type Parameters, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { tableFilledBy } from '../base/sql-files.js';
import { commentsIn, descriptionOf, quotedName, withoutComments } from '../base/sql-text.js';
import { counted } from '../base/wording.js';
import type { Warning } from './warning.js';

export interface DataTest {
  name: string;
  /** Its first comment. */
  about: string;
  /** An `error` fails the run. A `warning` is reported, and the run goes on. */
  severity: 'error' | 'warning';
  query: string;
  /** The path of the user's file. rutefly's own tests have none. */
  file?: string;
}

export interface TestResult extends Omit<DataTest, 'query'> {
  /** How many rows it returned. It passed if there are none. */
  rows: number;
  /** The first of them, with each value as text. */
  firstRows: Record<string, string | null>[];
}

/** The results that still hold after a run. */
export interface StandingTests {
  tests: TestResult[];
  /** Says why the user's tests are not among them, if they have been left out. */
  notes: string[];
}

const FIRST_ROWS = 5;
const LONGEST_VALUE = 1000;

const SEVERITIES: Record<string, DataTest['severity']> = { error: 'error', warning: 'warning', warn: 'warning' };

/** Reads a test from its SQL. `place` names the file in a message. */
export function testFrom(name: string, query: string, place: string): DataTest {
  const stated = commentsIn(query)
    .flat()
    .flatMap((line) => /^severity\s*[:=]\s*(.*?)\.?$/i.exec(line)?.[1]?.toLowerCase() ?? []);
  const [word = 'error', ...more] = new Set(stated);
  const severity = Object.hasOwn(SEVERITIES, word) ? SEVERITIES[word] : undefined;
  if (!severity || more.length > 0)
    throw badInput(`${place}: the severity must be either warning or error, and not "${stated.join('" and "')}".`);
  return { name, about: descriptionOf(query), severity, query };
}

/** One of rutefly's own tests, by its path in the package. It is named after its file. */
export const testInFile = (path: string): DataTest => testFrom(tableFilledBy(path), readSql(path), path);

const tableFor = (store: string, name: string): string => `${store}.tests.${quotedName(name)}`;

export const forgetTest = (database: Database, store: string, name: string): Promise<void> =>
  database.run(`drop table if exists ${tableFor(store, name)}`);

/**
 * Runs a test, and keeps its rows in the schema `tests` of a store. Only a test of the user's gets a table when it
 * passes, since rutefly's own are many and nearly always do.
 */
export async function runTest(
  database: Database,
  store: string,
  { query, ...test }: DataTest,
  parameters?: Parameters,
): Promise<TestResult> {
  if (!test.file && (await database.count(`(${query}\n)`, parameters)) === 0)
    return { ...test, rows: 0, firstRows: [] };
  const table = tableFor(store, test.name);
  // A query without an order of its own gets one, so that the same data always shows the same first rows.
  const order = /\border\s+by\b/i.test(withoutComments(query)) ? '' : 'order by all';
  await database.run(`create or replace table ${table} as from (${query}\n) ${order}`, parameters);
  await database.run(`comment on table ${table} is ${sqlString(test.about)}`);
  return { ...test, ...(await resultIn(database, table)) };
}

/** What a test's table of rows says. */
export async function resultIn(database: Database, table: string): Promise<Pick<TestResult, 'rows' | 'firstRows'>> {
  const firstRows = await database.rows(
    `select left(columns(*)::varchar, ${LONGEST_VALUE}) as "\\0" from ${table} limit ${FIRST_ROWS}`,
  );
  return { rows: await database.count(table), firstRows: firstRows as TestResult['firstRows'] };
}

export const isFailure = ({ severity, rows }: TestResult): boolean => severity === 'error' && rows > 0;

/** Such as "The test no_gaps failed with 3 rows". */
export function outcomeOf(test: TestResult): string {
  if (test.rows === 0) return `The test ${test.name} passed`;
  return `The test ${test.name} ${isFailure(test) ? 'failed with' : 'warns of'} ${counted(test.rows, 'row')}`;
}

/** The rows of rutefly's own tests have the columns `subject` and `message`. Each distinct pair is one note. */
export async function notesOf(database: Database, store: string, { name, rows }: TestResult): Promise<Warning[]> {
  if (rows === 0) return [];
  const query = `select $name as kind, subject, message from ${tableFor(store, name)} group by all order by min(rowid)`;
  return (await database.rows(query, { name })) as Warning[];
}
