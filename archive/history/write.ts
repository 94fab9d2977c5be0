// Adds one dump to the history, as two files: its record (its name, time and other facts) and its listing (all of its
// legs). fold/fold.ts later compares the listing with the earlier dumps, and keeps only what it changes.
import { readFileSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { GivenSettings } from '../../settings/load.js';
import { load } from '../../stages/load/stage.js';
import { missingAirports, oldFiles } from '../../stages/publish/checks/alone.js';
import type { HistoryFolder } from './folder.js';

/** The tables that a timetable needs besides its legs. The user's own are copied, since their files may change. */
const KEPT_TABLES = ['airports', 'airlines', 'authority'] as const;

/** What is needed to make this dump's timetable again, as JSON. */
function settingsOf({ explicit }: GivenSettings, records: StageRecords): string {
  const { stopRegister, maxLayover } = explicit;
  // A folder with only the user's own tables and tests has no part in the timetable.
  const sqlFolder = Object.values(records).some((record) => record?.ownSql) ? explicit.sqlFolder : undefined;
  const tables = KEPT_TABLES.flatMap((key) => (explicit[key] ? [[key, readFileSync(explicit[key], 'base64')]] : []));
  return JSON.stringify({ stopRegister, maxLayover, sqlFolder, tables: Object.fromEntries(tables) });
}

/** Stores the dump that the temporary tables `facts`, `listing` and `departures` describe. Gives its record's file. */
export async function addDump(database: Database, history: HistoryFolder, file?: string): Promise<string> {
  await database.fillTemporary('archive/history/record/dump_window.sql');
  await database.fillTemporary('archive/history/record/dump_record.sql');
  const { dump, date, listing } = await database.rowOf('archive/history/record/names.sql');
  const recordFile = file ?? history.recordFile(dump, date);
  // The legs are written first, so that a dump is never there without them.
  await history.writeRows(database, 'listings', history.listingFile(listing), 'listing');
  await history.writeRows(database, 'dumps', recordFile, 'dump_record');
  return recordFile;
}

/** Adds the dump in the attached stores to the history, under the date of its feed. Gives its record's file. */
export async function writeHistory(
  database: Database,
  history: HistoryFolder,
  { name, date }: { name: string; date?: string },
  given: GivenSettings,
  records: StageRecords,
): Promise<string> {
  const { settings } = given;
  const { time } = await database.rowOf('archive/history/record/dump_time.sql', { date: date ?? null });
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
  });
  return addDump(database, history);
}
