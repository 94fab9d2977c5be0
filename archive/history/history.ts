import { join } from 'node:path';
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { ParquetFolder } from '../../base/parquet-folder.js';
import type { Settings } from '../../settings/definitions.js';

const HISTORY_FORMAT = 1;
const TABLES = ['legs', 'dumps'];

export const historyIn = (work: string): ParquetFolder => new ParquetFolder(join(work, 'history'), HISTORY_FORMAT);

/** Adds the dump in the attached stores to the history, under the date of its feed, and gives the files. */
export async function writeHistory(
  database: Database,
  work: string,
  { name: dump, date: dateInPath }: { name: string; date?: string },
  settings: Settings,
): Promise<string[]> {
  const { time } = await database.row<{ time: string }>(
    `select coalesce(max(target.feed_instant(feed_time)), $date::timestamp, (select published_at from target.dataset))::varchar as time
    from source.dump_files`,
    { date: dateInPath ?? null },
  );
  const date = time.slice(0, 10);
  const [legs = '', dumps = ''] = TABLES.map(
    (table) => `${table}/dump_date=${date}/${dump.replace(/^_/, '-')}.parquet`,
  );
  // The legs first: a dump that is listed without them would seem to withdraw everything.
  await historyIn(work).write(database, legs, readSql('archive/history/legs.sql'), { dump, time });
  await historyIn(work).write(database, dumps, readSql('archive/history/dumps.sql'), {
    dump,
    time,
    least: settings.missingAirportRows,
  });
  return [dumps, legs].map((file) => `history/${file}`);
}

/** Shows the history as `history.*`, and says whether there is any. */
export async function attachHistory(database: Database, work: string): Promise<boolean> {
  const history = historyIn(work);
  if (history.files('dumps').length === 0) return false;
  const tables = TABLES.map((table) => `create view history.${table} as from ${history.scan(history.files(table))};`);
  await database.run(`create schema history; ${tables.join('')} ${readSql('archive/history/views.sql')}`);
  return true;
}
