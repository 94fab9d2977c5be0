// Until what date a delivery gives travellers a timetable.
import type { Database } from '../../base/database.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import type { Settings } from '../../settings/definitions.js';
import { Kept } from './kept.js';
import { hasGoneOut, lastPublications, savePublication } from './publications.js';

/**
 * The last local date in a query of legs that has more than a handful of take-offs, or else the last with any. A flight
 * just after midnight, or a stray one far ahead, is no timetable for its date.
 */
export async function lastDateIn(database: Database, legs: string, settings: Settings): Promise<string | undefined> {
  const [date] = await database.texts(
    `select departs_at::date::varchar as date from (${legs}) where not is_cancelled
    group by date order by count(*) > $handful desc, date desc limit 1`,
    { handful: settings['publish.handful'] },
  );
  return date ?? undefined;
}

/** rutefly 0.1.0 did not record the last date of what it published, so it is read from the copy of the zip, once. */
export async function learnLastDate(invocation: Invocation, ledger: Ledger): Promise<void> {
  const last = lastPublications(ledger).find(hasGoneOut);
  const zip = last && !last.lastDate && new Kept(invocation.workspace).zipOf(last);
  if (!zip) return;
  const { tableLegsOfZip } = await import('./leg-tables.js');
  const lastDate = await withWorkDatabase({ ...invocation, signal: undefined }, async (database) => {
    await tableLegsOfZip(database, 'memory.legs', zip);
    return lastDateIn(database, 'from memory.legs', invocation.given.settings);
  });
  savePublication(ledger, { ...last, lastDate });
}
