import { spreadsheetLines } from '../../base/csv/write.js';
import type { Database } from '../../base/database.js';
import { counted, figure } from '../../base/wording.js';
import { columns, printable } from './terminal.js';

const MOST_TABLE_ROWS = 1000;

type Cells = (string | null)[];

/** The column names, then chunks of rows, with each value as DuckDB writes it. */
async function* asText(database: Database, query: string): AsyncGenerator<Cells[]> {
  const result = await database.connection.run(`select columns(*)::varchar from (${query}\n)`);
  yield [result.columnNames()];
  for await (const chunk of result) yield chunk.getRows() as Cells[];
}

export async function* asCsv(database: Database, query: string): AsyncGenerator<string> {
  for await (const rows of asText(database, query)) yield spreadsheetLines(rows);
}

/** DuckDB writes NaN and Infinity, which JSON does not have. */
const withoutNaN = (json: string): string =>
  json.replace(/"(?:[^"\\]+|\\.)*"|-?Infinity|-?NaN/g, (token) => (token.startsWith('"') ? token : 'null'));

export async function* asJson(database: Database, query: string): AsyncGenerator<string> {
  let opening = '[';
  for await (const rows of database.jsonChunks(`from (${query}\n)`)) {
    yield `${opening}\n${rows.map(withoutNaN).join(',\n')}`;
    opening = ',';
  }
  yield opening === '[' ? '[]\n' : '\n]\n';
}

export async function* asTable(database: Database, query: string): AsyncGenerator<string> {
  const shown: string[][] = [];
  let total = -1;
  for await (const rows of asText(database, query)) {
    total += rows.length;
    for (const row of rows.slice(0, MOST_TABLE_ROWS + 1 - shown.length))
      shown.push(row.map((cell) => cell?.replace(/\s/g, ' ') ?? ''));
  }
  const [names = [], ...rows] = shown;
  const alignment = names
    .map((_, index) => (rows.every((row) => /^(-?[\d.]+)?$/.test(row[index] ?? '')) ? 'r' : 'l'))
    .join('');
  const more =
    total > rows.length ? `, of which the first ${figure(rows.length)} are shown. --format csv gives all` : '';
  const lines = columns([names, names.map((name) => '-'.repeat(name.length)), ...rows], alignment);
  yield `${printable([...lines, `(${counted(total, 'row')}${more})`].join('\n'))}\n`;
}
