import { readFileSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { GivenSettings } from '../../settings/load.js';
import { load } from '../../stages/load/stage.js';
import { missingAirports, oldFiles } from '../../stages/publish/checks/alone.js';
import type { HistoryFolder } from './folder.js';

/** The tables that a timetable needs besides its legs. The user's own are kept whole, since their files may change or go. */
const KEPT_TABLES = ['airports', 'airlines', 'authority'] as const;

function settingsOf({ explicit }: GivenSettings): string {
  const { stopRegister, maxLayover, sqlFolder } = explicit;
  const tables = KEPT_TABLES.flatMap((key) => (explicit[key] ? [[key, readFileSync(explicit[key], 'base64')]] : []));
  return JSON.stringify({ stopRegister, maxLayover, sqlFolder, tables: Object.fromEntries(tables) });
}

export const FACTS_TABLE = `
  create or replace temp table facts (
    dump varchar, dump_time timestamp, missing_airports varchar[], uncovered_airports varchar[], feed varchar, is_synthetic boolean, settings varchar,
    unseen varchar[]
  )`;

/** Stores the dump in the temporary tables `facts`, `listing` and `departures`, and gives the file of its record. */
export async function addDump(database: Database, history: HistoryFolder, file?: string): Promise<string> {
  const { dump, time } = await database.row<{ dump: string; time: string }>(
    'select dump, dump_time as time from facts',
  );
  await database.run(`create or replace temp table span as ${readSql('archive/history/window.sql')}`, { time });
  await database.run(`create or replace temp table record as ${readSql('archive/history/dumps.sql')}`);
  const [listing = ''] = await database.texts('select listing from record');
  const recordFile = file ?? history.recordFile(dump, time.slice(0, 10));
  // The legs first, so that a dump is never there without them.
  await history.write(database, history.wholeFile(listing), 'from listing');
  await history.write(database, recordFile, 'from record');
  return recordFile;
}

/** The feed's latest timestamp, unless that is far from those of its other files. */
const TIME = `
  with times as (select target.feed_instant(feed_time) as time from source.dump_files)
  select coalesce(
    max(time) filter (time <= (select quantile_disc(time, 0.9) from times) + interval 2 day), $date::timestamp, (select published_at from target.dataset)
  )::varchar
  from times`;

const TABLES = `
  ${FACTS_TABLE};
  create temp table listing as ${readSql('archive/history/legs.sql')};
  create temp view departures as
  select departs_at, origin from target.listings anti join (from target.dropped_rows where reason = 'beyond_borrowed') using (row_id)
  where unreadable is null and departs_at is not null and arrives_at is not null`;

const FACTS = `
  insert into facts values (
    $dump, $time,
    list_sort(list_distinct($missing::json::varchar[] || array(select airport from target.airport_gaps where row_count >= $least))),
    array(select iata from source.airports where not is_covered order by all),
    $feed, $isSynthetic, $settings,
    array(${readSql('archive/history/unseen.sql')})
  )`;

/** Adds the dump in the attached stores to the history, under the date of its feed, and gives the file of its record. */
export async function writeHistory(
  database: Database,
  history: HistoryFolder,
  { name: dump, date }: { name: string; date?: string },
  given: GivenSettings,
  records: StageRecords,
): Promise<string> {
  const { settings } = given;
  const [time = ''] = await database.texts(TIME, { date: date ?? null });
  const { feed = 'scheduled', isSynthetic = false } = factsOf(load, records) ?? {};
  const refused = [...missingAirports(records), ...(await oldFiles(database, time, settings))];
  await database.run(TABLES);
  await database.run(FACTS, {
    dump,
    time,
    missing: JSON.stringify(refused.map(({ subject }) => subject)),
    least: settings.missingAirportRows,
    feed,
    isSynthetic,
    settings: settingsOf(given),
  });
  return addDump(database, history);
}
