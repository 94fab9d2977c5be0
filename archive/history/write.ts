import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import type { Settings } from '../../settings/definitions.js';
import { historyIn, TABLES } from './folder.js';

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
