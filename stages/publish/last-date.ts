// Until what date a delivery gives travellers a timetable.
import type { Database } from '../../base/database.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { Kept } from './kept.js';
import { hasGoneOut, lastPublications, savePublication } from './publications.js';

/** The local date of the last take-off in a query of legs. */
export async function lastDateIn(database: Database, legs: string): Promise<string | undefined> {
  const [date] = await database.texts(`select max(departs_at)::date::varchar from (${legs}) where not is_cancelled`);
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
    return lastDateIn(database, 'from memory.legs');
  });
  savePublication(ledger, { ...last, lastDate });
}
