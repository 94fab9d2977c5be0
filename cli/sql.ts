// The command `rutefly sql`: runs a read-only query on the workspace, and prints or saves the result.
import { badInput } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { type QueryOptions, query } from '../index.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { QueryTable } from './text/query-table.js';
import { write } from './text/terminal.js';

interface SqlArguments extends WorkspaceArguments {
  query: string;
  format?: string;
  out?: string;
}

export async function sql(args: SqlArguments): Promise<void> {
  const { out: file } = args;
  // This refuses a --work that is a file, and an --out that would overwrite one of the workspace's own files.
  refuseWrongPlaces(args);
  const format = outputFormat(args, ['table', 'csv', 'json', 'parquet']);
  const ask = (more: Partial<QueryOptions>): Promise<unknown> =>
    invoke(args, (options) => query({ ...options, sql: args.query, ...more }));
  if (format === 'table') {
    const table = new QueryTable();
    await ask({ onTexts: (rows) => table.add(rows) });
    await (file ? writeWhole(file, table.text) : write(table.text));
  } else if (file) await ask({ out: { format, file } });
  else if (format === 'parquet') throw badInput('Parquet needs a file: add --out FILE.');
  else await ask({ out: { format, write } });
}
