import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Database, sqlPath, sqlString } from '../database.js';
import { badInput, messageOf } from '../failure.js';
import type { Member } from '../files/member.js';
import { streamText } from '../files/text-file.js';
import { type Columns, findTable, type Table } from './header.js';

/** The header is looked for in this much text. */
const START_LENGTH = 1 << 17;

/** An empty row, which is an error inside a quote. DuckDB would let a quote that is never closed swallow the rest. */
const LAST_ROW = '\n"\u00a0"\n';

/** No format that is written can hold these. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const CONTROL = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

/** Copies a file's table to `path` as UTF-8 with plain line ends, from the header on. */
async function copyPlain(text: AsyncIterable<string>, path: string, find: (start: string) => Table): Promise<Table> {
  let table: Table | undefined;
  async function* pieces(): AsyncGenerator<string> {
    let waiting = '';
    for await (const piece of text) {
      waiting += piece;
      // A line end may be split between two pieces.
      if (waiting.length < START_LENGTH || (waiting.endsWith('\r') && waiting.length < 2 * START_LENGTH)) continue;
      yield plain(waiting);
      waiting = '';
    }
    yield plain(waiting) + LAST_ROW;
  }
  function plain(piece: string): string {
    const text = table ? piece.replace(/\r\n?/g, '\n') : undefined;
    table ??= find(piece);
    return (text ?? table.text).replace(CONTROL, ' ');
  }
  await pipeline(pieces(), createWriteStream(path));
  return table as Table;
}

function csvFailure(error: unknown, { place }: Member, { line: headerLine, separator }: Table): unknown {
  const [, line] = /CSV Error on Line: (\d+)/.exec(messageOf(error)) ?? [];
  if (!line) return error;
  const [cause = 'it is not valid CSV'] = /Expected Number of Columns.*/.exec(messageOf(error)) ?? [];
  const fault = /unterminated quote|Maximum line size/.test(messageOf(error))
    ? 'a quote is not closed where its value ends, or stray quotes stand inside it. Close it, and double any quote inside the value'
    : `${cause}. Put quotes around any value that holds "${separator}"`;
  return badInput(`${place}:${Number(line) + headerLine - 1}: ${fault}.`);
}

/**
 * Lets `work` query a table of any size as spreadsheets save it. It is given the columns' names,
 * and a query of the rows that are not empty, whose columns are c0, c1 and so on. A row may have `spare` more than the header.
 */
export async function withLargeSheet<Result>(
  database: Database,
  member: Member,
  { spare = 0, ...columns }: Columns & { spare?: number },
  progress: (share: number) => void,
  work: (names: string[], rows: string) => Promise<Result>,
): Promise<Result> {
  const path = join(database.scratch, 'sheet.csv');
  const table = await copyPlain(streamText(member, progress), path, (start) => findTable(member.place, start, columns));
  const cells = Array.from({ length: table.names.length + spare }, (_, index) => `c${index}`);
  const options = `header = true, auto_detect = false, null_padding = true, parallel = false, delim = ${sqlString(table.separator)}, columns = {${cells.map((name) => `${name}: varchar`)}}`;
  try {
    return await work(
      table.names,
      `from (select nullif(trim(columns(*)), '') from read_csv(${sqlPath(path)}, ${options})) where coalesce(${cells}) is not null`,
    );
  } catch (error) {
    throw csvFailure(error, member, table);
  } finally {
    rmSync(path);
  }
}
