import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Database, sqlString } from '../base/database.js';
import { badInput, messageOf } from '../base/failure.js';
import { placeWhole } from '../base/files/whole-file.js';
import { staleness } from '../inspect/freshness.js';
import { openForQueries, readingQuery } from '../inspect/query.js';
import { Workspace } from '../pipeline/workspace.js';
import type { WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { settingsOf } from './settings.js';
import { asCsv, asJson, asTable } from './text/query-result.js';
import { warn } from './text/terminal.js';

interface SqlArguments extends WorkspaceArguments {
  query: string;
  format?: string;
  out?: string;
}

const TEXT_FORMATS = { table: asTable, csv: asCsv, json: asJson };

async function answer(database: Database, args: SqlArguments): Promise<void> {
  const format = outputFormat(args, ['table', 'csv', 'json', 'parquet']);
  if (format === 'parquet' && !args.out) throw badInput('Parquet needs a file: add --out FILE.');
  const query = await readingQuery(database, args.query);
  if (!args.out)
    return pipeline(TEXT_FORMATS[format as keyof typeof TEXT_FORMATS](database, query), process.stdout, { end: false });
  await placeWhole(args.out, (path) =>
    format === 'parquet'
      ? database.run(`copy (from (${query}\n)) to ${sqlString(path)} (format parquet)`)
      : pipeline(TEXT_FORMATS[format](database, query), createWriteStream(path)),
  );
}

export async function sql(args: SqlArguments): Promise<void> {
  const workspace = new Workspace(args.work);
  const stale = await staleness(workspace, await settingsOf(args));
  const database = await openForQueries(workspace);
  if (stale) warn(`${stale} Its tables, and those of later stages, may be out of date.`);
  try {
    await answer(database, args);
  } catch (error) {
    const [, problem] =
      /((?:Parser|Binder|Catalog|Conversion|Invalid Input|Out of Range|Not implemented) Error: .*(?:\n(?:Did you|Candidate).*)?)/.exec(
        messageOf(error),
      ) ?? [];
    throw problem ? badInput(problem) : error;
  } finally {
    database.close();
  }
}
