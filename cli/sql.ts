// The command `rutefly sql`: runs a read-only query on the workspace, and prints or saves the result.
import { buffer } from 'node:stream/consumers';
import { badInput } from '../base/failure.js';
import { decodeText } from '../base/files/text-file.js';
import { writeWhole } from '../base/files/whole-file.js';
import { counted } from '../base/wording.js';
import { type QueryOptions, query } from '../index.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { QueryTable } from './text/query-table.js';
import { warn, write } from './text/terminal.js';

interface SqlArguments extends WorkspaceArguments {
  query?: string;
  file?: string;
  format?: string;
  out?: string;
}

const STANDARD_INPUT = 'standard input';

async function queryIn({ query: sql, file }: SqlArguments): Promise<Pick<QueryOptions, 'sql' | 'file' | 'name'>> {
  if ((sql === undefined) === (file === undefined))
    throw badInput('sql takes one query: as an argument, from a file with --file FILE, or from standard input with -.');
  if ((sql ?? file) !== '-') return { sql, file };
  return { sql: decodeText(await buffer(process.stdin), STANDARD_INPUT), name: STANDARD_INPUT };
}

export async function sql(args: SqlArguments): Promise<void> {
  const { out: file } = args;
  // This refuses a --work that is a file, and an --out that would overwrite one of the workspace's own files.
  refuseWrongPlaces(args);
  const format = outputFormat(args, ['table', 'csv', 'json', 'parquet']);
  const asked = await queryIn(args);
  const ask = (more: Partial<QueryOptions>): Promise<unknown> =>
    invoke(args, (options) => query({ ...options, ...asked, ...more }));
  const onSaved = (rows: number): void => warn(`Wrote ${counted(rows, 'row')} to ${file}.`);
  if (format === 'table') {
    const table = new QueryTable();
    await ask({ onTexts: (rows) => table.add(rows) });
    await (file ? writeWhole(file, table.text) : write(table.text));
    if (file) onSaved(table.rowsShown);
  } else if (file) await ask({ out: { format, file }, onSaved });
  else if (format === 'parquet') throw badInput('Parquet needs a file: add --out FILE.');
  else await ask({ out: { format, write } });
}
