// Turns the result of a user's query into text, CSV or JSON, a batch of rows at a time.
import { inBatches } from '../base/batches.js';
import { spreadsheetLines } from '../base/csv/write.js';
import type { Database } from '../base/database.js';

type Texts = (string | null)[];

/** The column names, then batches of rows, with each value as DuckDB writes it. */
export async function* asTexts(database: Database, query: string): AsyncGenerator<Texts[]> {
  let names: Texts[] = [await database.columnsOf(`(${query})`)];
  for await (const batch of inBatches(
    database,
    `select [*columns(*)] as cells from (select columns(*)::varchar from (${query}))`,
  )) {
    yield [...names, ...batch.map((json) => JSON.parse(json).cells)];
    names = [];
  }
  yield names;
}

/** Returns the number of rows. */
export async function* asCsv(database: Database, query: string): AsyncGenerator<string, number> {
  let lines = 0;
  for await (const rows of asTexts(database, query)) {
    yield spreadsheetLines(rows);
    lines += rows.length;
  }
  return lines - 1;
}

/**
 * Matches a string or a number of JSON. Strings are matched whole, so that nothing inside one is taken for a number.
 */
const TOKEN = /"(?:[^"\\]+|\\.)*"|-?Infinity|-?NaN|-?\d[\d.eE+-]*/g;

/** DuckDB writes NaN and Infinity, which JSON does not have. */
const withoutNaN = (json: string): string => json.replace(TOKEN, (token) => (/^-?[IN]/.test(token) ? 'null' : token));

/** Parses a row of JSON. A whole number that JavaScript would round is given as text. */
export const parsedRow = (json: string): Record<string, unknown> =>
  JSON.parse(
    withoutNaN(json).replace(TOKEN, (token) =>
      /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
    ),
  );

/** Returns the number of rows. */
export async function* asJson(database: Database, query: string): AsyncGenerator<string, number> {
  let total = 0;
  let opening = '[';
  for await (const rows of inBatches(database, query)) {
    yield `${opening}\n${rows.map(withoutNaN).join(',\n')}`;
    opening = ',';
    total += rows.length;
  }
  yield opening === '[' ? '[]\n' : '\n]\n';
  return total;
}
