// Loads a dump of Avinor's XML into the source store, which is the database that holds a workspace's input as text.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineSchema } from '../../base/create-tables.js';
import { type Database, sqlPath, sqlString } from '../../base/database.js';
import type { Bundle } from '../../base/files/member.js';
import { readSchema } from '../../base/table-definitions.js';
import { figure } from '../../base/wording.js';
import type { Read } from '../reader.js';
import { readBorrowed } from './borrowed.js';
import { FIELD_END, QUOTE, type RowBatch, readDump } from './dump.js';
import { FIELDS } from './fields.js';

/** It holds the longest row that the limit on a field allows. DuckDB's default is 32 MB. */
const BUFFER_BYTES = 1 << 20;

/** Stores a batch. DuckDB reads it on another core while the parser goes on. */
async function insertBatch(database: Database, { feed, rows, files }: RowBatch): Promise<void> {
  const path = join(database.scratch, 'rows.csv');
  writeFileSync(path, rows);
  const fields = FIELDS[feed].map((_, index) => `field_${index}`);
  const options = [
    `columns = {row_id: integer, file: integer, line: integer, ${fields.map((field) => `${field}: varchar`)}}`,
    `delim = '${FIELD_END}', quote = '${QUOTE}', escape = '${QUOTE}', new_line = '\\n'`,
    'header = false, auto_detect = false, hive_partitioning = false, parallel = false',
    `max_line_size = ${BUFFER_BYTES}, buffer_size = ${BUFFER_BYTES}`,
  ];
  await database.run(`
    insert into source.${feed}_rows
    select row_id, [${files.map(sqlString)}][file], line, ${fields} from read_csv(${sqlPath(path)}, ${options})`);
}

/** Streams a dump of Avinor's into the source store. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  let total = 0;
  // Each insert waits for the one before it, and the parser waits for none. A failure is thrown by the `finally` below,
  // and the empty handlers only keep Node from calling it unhandled until then.
  let inserted = defineSchema(database, readSchema('schemas/dump.sql'));
  inserted.catch(() => {});
  const files = await readDump(bundle, (batch) => {
    total += batch.count;
    progress(`${figure(total)} rows`);
    inserted = inserted.then(() => insertBatch(database, batch));
    inserted.catch(() => {});
  }).finally(() => inserted);

  const described = files.map((file) => ({
    ...file,
    file: file.name,
    feed_time: file.timestamp,
    is_synthetic: file.isSynthetic,
    row_count: file.rows,
  }));
  await database.insert('source.dump_files', described);
  const borrowed = await readBorrowed(bundle);
  for (const [table, rows] of Object.entries(borrowed?.tables ?? {})) await database.insert(`source.${table}`, rows);
  return { ...(await describe(database)), alsoRead: borrowed && [borrowed.file] };
}

const describe = (database: Database): Promise<Read> => database.rowOf('formats/avinor/stored_dump.sql');

/** What an earlier `load` read, for a workspace that has lost its ledger, which is its record of runs. */
export const describeStored = async (database: Database): Promise<Read | undefined> =>
  (await database.count("duckdb_tables where table_name = 'dump_files'")) > 0 ? describe(database) : undefined;
