// The command `sql`: runs the user's query on a workspace's data, and gives the rows or writes them out.
import { createWriteStream, existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { hasHistory } from '../archive/history/folder.js';
import { attachHistory } from '../archive/history/views.js';
import { attachBackfill } from '../archive/overview/tables.js';
import { inBatches } from '../base/batches.js';
import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import { placeWhole } from '../base/files/whole-file.js';
import { withoutClosingSemicolon, withoutComments } from '../base/sql-text.js';
import type { Invocation } from '../pipeline/invocation.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { mistakeIn, requireOneQuery } from '../pipeline/sql-errors.js';
import { withWorkDatabase } from '../pipeline/stores.js';
import { attachObservations } from '../realtime/views.js';
import { attachLedger } from './ledger-tables.js';
import { type GivenOutput, type Output, outputOf } from './output.js';
import { type AskedQuery, adviseOn, askingFailedRun, withAdviceOnOwn } from './query-advice.js';
import { asCsv, asJson, asTexts, parsedRow } from './query-results.js';
import { attachSearchedStores, type SearchedStores } from './searched-stores.js';

export type Row = Record<string, unknown>;

const FORMATS = ['csv', 'json', 'parquet'] as const;
type Format = (typeof FORMATS)[number];

export interface QueryChoices {
  /** One DuckDB query that only reads. It may have comments, and a closing semicolon. */
  sql?: string;
  /** A file that has the query, in place of `sql`. */
  file?: string;
  /** What an error calls the query, before the number of the line. Without it, the file's path or `query`. */
  name?: string;
  /** Writes the result to a file, or as text to a function that is awaited, in place of giving it. */
  out?: GivenOutput<Format>;
  /** Is told how many rows the file in `out` has. */
  onSaved?(rows: number): void;
  /** Takes the rows a batch at a time, in place of the result. It is awaited. */
  onRows?(rows: Row[]): unknown;
  /** The same, with the column names as the first row, and each value as DuckDB writes it. */
  onTexts?(rows: (string | null)[][]): unknown;
}

const TEXT_FORMATS = { csv: asCsv, json: asJson };

/**
 * Attaches the stores. The history, the ledger and the observations take a moment to read, so each is attached only if
 * the query names it or lists the tables.
 */
async function attachAll(database: Database, invocation: Invocation, asked: AskedQuery): Promise<SearchedStores> {
  const { workspace } = invocation;
  const mayRead = (schema: string): boolean =>
    new RegExp(`\\b(${schema}\\b|duckdb_|information_schema|pg_|sqlite_|show\\b)`, 'i').test(asked.text);
  const checks = /\b(checks|tests)\b/i.test(asked.text) ? await import('./check-tables.js') : undefined;
  if (checks?.mayReadChecks(invocation, asked.text)) await checks.attachChecks(database, invocation);
  const { stores, ownDamage } = await attachSearchedStores(database, invocation);
  const isBackfilled = existsSync(workspace.deliveries);
  const hasPast = hasHistory(workspace.folder);
  const hasLedger = existsSync(workspace.ledger);
  if ((isBackfilled || hasPast) && mayRead('backfill')) await attachBackfill(database, invocation);
  else if (hasPast && mayRead('history')) await attachHistory(database, invocation);
  if (hasLedger && mayRead('ledger')) await attachLedger(database, workspace);
  const hasLog = mayRead('observations')
    ? await attachObservations(database, invocation)
    : existsSync(workspace.observations);
  if (stores.length === 0 && !isBackfilled && !hasPast && !hasLog && !(hasLedger && mayRead('ledger'))) {
    const askFailed = askingFailedRun(invocation, asked);
    throw badInput(
      askFailed
        ? `${workspace.folder} has nothing to query, since its last run failed.\n${askFailed}`
        : `${workspace.folder} has nothing to query.\nRun "rutefly run DUMP", or name another workspace with --work.`,
    );
  }
  // The rows of rutefly's tests are in the target store, and those of the user's in their own. Both are `tests.NAME`.
  const tests = await database.texts(
    "select database_name || '.tests' from duckdb_schemas where schema_name = 'tests' order by all",
  );
  await database.run(`set search_path = '${[...['memory', ...stores].map((store) => `${store}.main`), ...tests]}'`);
  return { stores, ownDamage };
}

/** The query alone, ready to stand in brackets. Anything but one statement that reads is refused. */
async function readingQuery(database: Database, text: string, name: string): Promise<string> {
  const query = withoutClosingSemicolon(text);
  if (withoutComments(query).trim() === '') throw badInput(`${name}: there is nothing to run.`);
  const start = withoutComments(query).replace(/^[\s(]*/, '');
  if (
    /^(insert|update|delete|merge|truncate|create|drop|alter|copy|export|attach|detach|install|load|set|call|pragma|checkpoint)\b/i.test(
      start,
    )
  ) {
    throw badInput(
      `${name}: sql only reads, and the stores cannot be changed.\nTo correct source rows, use the setting fixes. To save a result, add --out FILE.`,
    );
  }
  await requireOneQuery(database, query, name);
  return query;
}

/** Gives the number of rows. */
async function saveAs(database: Database, query: string, format: Format, path: string): Promise<number> {
  if (format === 'parquet')
    return Number((await database.texts(`copy (${query}) to ${sqlString(path)} (format parquet)`))[0]);
  const texts = TEXT_FORMATS[format](database, query);
  let rows = 0;
  await pipeline(async function* () {
    rows = yield* texts;
  }, createWriteStream(path));
  return rows;
}

async function writeOut(
  database: Database,
  query: string,
  out: Output<Format>,
  onSaved: QueryChoices['onSaved'],
): Promise<void> {
  if ('write' in out) {
    for await (const text of TEXT_FORMATS[out.format](database, query)) await out.write(text);
    return;
  }
  let rows = 0;
  await placeWhole(out.file, async (path) => {
    rows = await saveAs(database, query, out.format, path);
  });
  onSaved?.(rows);
}

/** Gives the rows, unless the choices send them elsewhere. */
async function answer(
  database: Database,
  sql: string,
  { onRows, onTexts, onSaved }: QueryChoices,
  out?: Output<Format>,
): Promise<Row[]> {
  // The bracket is on the query's first line, so that an error's line is the one that the user sees.
  const query = `from (${sql}\n)`;
  const all: Row[] = [];
  if (out) {
    await writeOut(database, query, out, onSaved);
  } else if (onTexts) {
    for await (const rows of asTexts(database, query)) await onTexts(rows);
  } else {
    for await (const batch of inBatches(database, query)) {
      const rows = batch.map(parsedRow);
      if (onRows) await onRows(rows);
      else all.push(...rows);
    }
  }
  return all;
}

function askedIn({ sql, file }: QueryChoices): AskedQuery {
  if (sql !== undefined && file !== undefined) throw badInput('The options sql and file cannot be given together.');
  if (file !== undefined) return { text: readTextFile(file), words: ['--file', file] };
  if (sql === undefined) throw badInput('The option sql is required, unless file is given.');
  return { text: sql, words: [sql.trim()] };
}

/** Queries all that a workspace has, none of which it can change. */
export async function query(invocation: Invocation, choices: QueryChoices): Promise<Row[]> {
  const out = choices.out === undefined ? undefined : outputOf(choices.out, FORMATS);
  if (out && 'file' in out) refuseWrongPlaces({ work: invocation.workspace.folder, out: out.file });
  const asked = askedIn(choices);
  const name = choices.name ?? choices.file ?? 'query';
  const blame = (error: unknown): Promise<never> => Promise.reject(withAdviceOnOwn(mistakeIn(name, error)));
  return withWorkDatabase(invocation, async (database) => {
    const { ownDamage } = await attachAll(database, invocation, asked);
    const sql = await readingQuery(database, asked.text, name).catch(blame);
    await adviseOn(database, invocation, asked, ownDamage);
    return answer(database, sql, choices, out).catch(blame);
  });
}
