// Finds what has been published, and what was allowed for it, for the tables that the checks read.
// The checks compare a new delivery's legs with those of earlier publications. `Kept` is the folder published/, which
// has their copies, and the ledger has the record of each. A publication is known by the second that it went out, and
// is standing if no rollback has taken it back.
import type { Database } from '../../base/database.js';
import { Failure, messageOf } from '../../base/failure.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { type Kept, secondOf } from './kept.js';
import { tableLegsOfZip } from './leg-tables.js';
import { lastPublications, type Publication, standingPublications } from './publications.js';

/** The table of the last delivery's legs, if they had to be read from its zip. rutefly 0.1.0 kept only that. */
export const LAST_FROM_ZIP = 'memory.last_from_zip';

export interface Past {
  /** Each publication's legs as a query, by its second. */
  queries: Map<number, string>;
  isLastFromZip: boolean;
  /** Why the last delivery cannot be read, if it cannot. */
  faults: string[];
}

/** A publication counts if it has not been taken back, or is older than the ledger, as when that was lost. */
function keptLegs(kept: Kept, ledger?: Ledger): Past['queries'] {
  const standing = standingPublications(ledger).map(secondOf);
  const oldest = lastPublications(ledger).at(-1);
  const ledgerStart = oldest ? secondOf(oldest) : Number.POSITIVE_INFINITY;
  const queries = new Map<number, string>();
  for (const second of kept.seconds) {
    const legs = kept.legsOf(second);
    if (legs && (standing.includes(second) || second < ledgerStart)) queries.set(second, legs);
  }
  return queries;
}

/** Reads the last delivery's legs from its zip. If it cannot, it says why. */
async function readLastFromZip(database: Database, kept: Kept, last: Publication): Promise<string | undefined> {
  const zip = kept.zipOf(last);
  if (!zip) return 'Its copy in published/ is gone or changed.';
  try {
    await tableLegsOfZip(database, LAST_FROM_ZIP, zip);
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

/** Finds what has gone out. It may read a zip, so the workspace's stores must not be attached yet. */
export async function findPast(database: Database, kept: Kept, ledger?: Ledger): Promise<Past> {
  const queries = keptLegs(kept, ledger);
  const [last] = standingPublications(ledger);
  if (!last || queries.has(secondOf(last))) return { queries, isLastFromZip: false, faults: [] };
  const fault = await readLastFromZip(database, kept, last);
  if (fault) return { queries, isLastFromZip: false, faults: [fault] };
  queries.set(secondOf(last), `from ${LAST_FROM_ZIP}`);
  return { queries, isLastFromZip: true, faults: [] };
}

/**
 * Fills the table `checks.kept` with the legs of each publication, as far as the checks count them (is_judged). If the latest
 * publication's file cannot be read, it says why. An older one that cannot be read is passed over.
 */
export async function fillKept(database: Database, queries: Past['queries']): Promise<string[]> {
  const faults: string[] = [];
  const latest = Math.max(...queries.keys());
  for (const [second, query] of queries) {
    try {
      await database.run(`
        insert into checks.kept by name
        select ${second} as publication, * from (${query}) where is_judged(origin, destination)`);
    } catch (error) {
      if (!/parquet/i.test(messageOf(error))) throw error;
      if (second === latest) faults.push(messageOf(error).split('\n')[0] ?? '');
    }
  }
  return faults;
}

/** The last of these publications for which a person allowed a difference on some dates, by its second. */
export function lastAllowedIn(publications: Publication[]): number | null {
  const allowed = publications.filter(({ overruled }) => overruled.some(({ dates, isCarried }) => dates && !isCarried));
  return allowed.length > 0 ? Math.max(...allowed.map(secondOf)) : null;
}
