// Loads a dump of Avinor's XML into the source store, which is the database that holds a workspace's input as text.
import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import type { Bundle } from '../../base/files/member.js';
import { readSchema } from '../../base/table-definitions.js';
import { figure } from '../../base/wording.js';
import type { Read } from '../reader.js';
import { readBorrowed } from './borrowed.js';
import { readDump } from './dump.js';
import { type Feed, FIELDS } from './fields.js';

/**
 * The statement that stores a `RowBatch`. DuckDB splits the batch's text on another core while the parser goes on,
 * which is quicker than handing it each field by itself. The first two fields of a row are its file's number and its
 * line.
 */
function insertInto(feed: Feed): string {
  const fields = FIELDS[feed].map((_, index) => `nullif(field[${index + 3}], '')`);
  return `
    insert into source.${feed}_rows
    with batch as (select string_split($rows, chr(0)) as rows),
    split as (select string_split(unnest(rows), chr(1)) as field, generate_subscripts(rows, 1) as position from batch)
    select $before + position, string_split($files, chr(0))[field[1]::integer], field[2], ${fields.join()}
    from split`;
}

/** Streams a dump of Avinor's into the source store. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  let total = 0;
  // Each insert waits for the one before it, and the parser waits for none. A failure is thrown by the `finally` below,
  // and the empty handlers only keep Node from calling it unhandled until then.
  let inserted = defineSchema(database, readSchema('schemas/dump.sql'));
  inserted.catch(() => {});
  const files = await readDump(bundle, ({ feed, count, rows, files }) => {
    const parameters = { before: total, rows, files };
    total += count;
    progress(`${figure(total)} rows`);
    inserted = inserted.then(() => database.run(insertInto(feed), parameters));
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
