import type { Database } from '../../base/database.js';
import { defineTables } from '../../base/table-definitions.js';
import { figure } from '../../base/wording.js';
import { readDump } from '../../formats/avinor/dump.js';
import { type Feed, FIELDS } from '../../formats/avinor/fields.js';
import type { Loaded } from './load.js';

// DuckDB splits a batch on another core while the parser goes on. Its row appender would take a call for each field.
const insertInto = (feed: Feed): string => `
  insert into source.${feed}_rows
  select $before + turn, string_split($files, chr(0))[field[1]::integer], field[2], ${FIELDS[feed].map((_, index) => `nullif(field[${index + 3}], '')`)}
  from (select string_split(unnest(rows), chr(1)) as field, unnest(generate_series(1, len(rows))) as turn from (select string_split($rows, chr(0)) as rows))`;

/** Streams a dump of Avinor's into the source store. */
export async function loadDump(path: string, database: Database, progress: (text: string) => void): Promise<Loaded> {
  let total = 0;
  let inserted = defineTables(database, 'dump');
  inserted.catch(() => {});
  const { files, passedOver } = await readDump(path, ({ feed, count, rows, files }) => {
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
  return describeDump(database, passedOver);
}

export async function describeDump(database: Database, passedOver: string[]): Promise<Loaded> {
  const { rows, ...contents } = await database.row<{
    rows: number;
    feed: string;
    files: number;
    isSynthetic: boolean;
  }>(`
    select sum(row_count) as rows, min(feed) as feed, count(*) as files, bool_or(is_synthetic) as isSynthetic
    from source.dump_files`);
  return { rowsOut: rows, facts: { format: 'avinor', ...contents, passedOver } };
}
