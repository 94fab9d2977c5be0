import type { Database } from '../../base/database.js';
import type { Bundle } from '../../base/files/member.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { figure } from '../../base/wording.js';
import type { Read } from '../reader.js';
import { readBorrowed } from './borrowed.js';
import { readDump } from './dump.js';
import { type Feed, FIELDS } from './fields.js';

// DuckDB splits a batch on another core while the parser goes on. Its row appender would take a call for each field.
const insertInto = (feed: Feed): string => `
  insert into source.${feed}_rows
  select $before + position, string_split($files, chr(0))[field[1]::integer], field[2], ${FIELDS[feed].map((_, index) => `nullif(field[${index + 3}], '')`)}
  from (select string_split(unnest(rows), chr(1)) as field, unnest(generate_series(1, len(rows))) as position from (select string_split($rows, chr(0)) as rows))`;

/** Streams a dump of Avinor's into the source store. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  let total = 0;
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

const describe = (database: Database): Promise<Read> =>
  database.row(`
    select sum(row_count) as rows, min(feed) as feed, list(file) as files, bool_or(is_synthetic) as isSynthetic
    from source.dump_files`);

export const describeStored = async (database: Database): Promise<Read | undefined> =>
  (await database.count("duckdb_tables where table_name = 'dump_files'")) > 0 ? describe(database) : undefined;
