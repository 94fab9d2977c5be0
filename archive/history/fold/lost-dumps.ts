// The history has a record of each dump, with its name and time. The dump's legs are elsewhere: at first in one file (a
// whole listing), and later in the files of what it and each dump before it changed (a series of steps).
import type { Database } from '../../../base/database.js';
import type { HistoryFolder } from '../folder.js';
import { Listings } from './listings.js';

/**
 * Finds the dumps whose legs are neither in a whole listing nor in an unbroken series of steps, as when a file has been
 * deleted. It removes their records, so that the next backfill does them again, and gives their names.
 */
export async function dropLostDumps(database: Database, history: HistoryFolder): Promise<string[]> {
  await history.showFiles(database, 'dumps', history.files('dumps'));
  const dumps = await database.rowsOf('archive/history/fold/recorded_dumps.sql');
  const listings = new Listings(database, history);
  const present = new Set(dumps.filter(({ listing }) => listings.has(listing)).map(({ identity }) => identity));
  const lost = dumps.filter(({ identity }) => !present.has(identity));
  for (const { dump, dump_date } of lost) history.remove(history.recordFile(dump, dump_date));
  return lost.map(({ dump }) => dump);
}
