// Adds one dump to the history, as two files: its record (its name, time and other facts) and its listing (all of its
// legs). fold/fold.ts later compares the listing with the earlier dumps, and keeps only what it changes.
import type { Database } from '../../base/database.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { GivenSettings } from '../../settings/load.js';
import { load } from '../../stages/load/stage.js';
import { missingAirports, oldFiles } from '../../stages/publish/checks/alone.js';
import type { HistoryFolder } from './folder.js';
import { tablesToKeep } from './kept-tables.js';

/** What is needed to make this dump's timetable again, as JSON. */
function settingsOf({ explicit }: GivenSettings, records: StageRecords): string {
  const { stopRegister, maxLayover } = explicit;
  // A folder with only the user's own tables and tests has no part in the timetable.
  const sqlFolder = Object.values(records).some((record) => record?.ownSql) ? explicit.sqlFolder : undefined;
  return JSON.stringify({ stopRegister, maxLayover, sqlFolder, tables: tablesToKeep(explicit) });
}

/** Stores the dump that the temporary tables `facts`, `listing` and `departures` describe. Gives its listing's digest. */
export async function addDump(database: Database, history: HistoryFolder): Promise<string> {
  await database.fillTemporary('archive/history/record/dump_window.sql');
  await database.runFile('archive/history/record/digest_macros.sql');
  await database.fillTemporary('archive/history/record/legs_digest.sql');
  await database.fillTemporary('archive/history/record/dump_record.sql');
  const { dump, listing } = await database.rowOf('archive/history/record/names.sql');
  // The legs are written first, so that a dump is never there without them.
  await history.writeRows(database, 'listings', history.listingFile(listing), 'listing');
  await history.writeRows(database, 'dumps', history.newRecordFile(dump), 'dump_record');
  return listing;
}

/** The time of the dump in the attached stores, in UTC. `date` is the one in its path. */
export const timeOfDump = async (database: Database, date?: string): Promise<string> =>
  (await database.rowOf('archive/history/record/dump_time.sql', { date: date ?? null })).time;

/** Adds the dump in the attached stores to the history. `replaces` is its name before a rename. */
export async function writeHistory(
  database: Database,
  history: HistoryFolder,
  { name, date, replaces }: { name: string; date?: string; replaces?: string },
  given: GivenSettings,
  records: StageRecords,
): Promise<string> {
  const { settings } = given;
  const time = await timeOfDump(database, date);
  const { feed = 'scheduled', isSynthetic = false } = factsOf(load, records) ?? {};
  // The airports whose data the checks before publishing find missing or too old.
  const refusals = [...missingAirports(records), ...(await oldFiles(database, time, settings))];
  await database.fillTemporary('archive/history/record/listing.sql', { time_zone: FLIGHT_TIME_ZONE });
  await database.fillTemporary('archive/history/record/unseen.sql');
  await database.runFile('archive/history/record/departures.sql');
  await database.runFile('archive/history/record/facts_table.sql');
  await database.runFile('archive/history/record/facts.sql', {
    dump: name,
    time,
    refused: refusals.flatMap(({ subject }) => subject ?? []),
    least_rows: settings.missingAirportRows,
    feed,
    is_synthetic: isSynthetic,
    settings: settingsOf(given, records),
    replaces: replaces ?? null,
  });
  return addDump(database, history);
}
