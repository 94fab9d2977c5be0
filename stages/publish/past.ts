// Puts what has been published, and what was allowed for it, in the tables of checks/tables.sql.
import type { Database } from '../../base/database.js';
import { Failure, messageOf } from '../../base/failure.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { type Kept, readLegs, secondOf } from './kept.js';
import { lastPublications, type Publication, standingPublications } from './publications.js';

/** The legs of the last delivery, if only its zip was kept, as by rutefly 0.1.0. */
export const UNTABLED = 'memory.untabled';

/** The feed may be silent about these at any time, so their flights are published and never judged. */
export const IS_JUDGED =
  'not list_has_any([origin, destination], (select coalesce(list(iata), []) from source.airports where not is_covered))';

/** Each kept publication's legs as a query, by its second. Those from before the ledger began count too, as when it was lost. */
function keptLegs(kept: Kept, ledger?: Ledger): Map<number, string> {
  const standing = standingPublications(ledger).map(secondOf);
  const [first] = lastPublications(ledger).map(secondOf).slice(-1);
  const counted = kept.seconds.filter(
    (second) => standing.includes(second) || second < (first ?? Number.POSITIVE_INFINITY),
  );
  return new Map(counted.map((second) => [second, kept.legsOf(second) as string]));
}

/** Reads the last delivery from its zip if it has no table, or says why it cannot be compared with. */
async function tableLast(database: Database, kept: Kept, last: Publication): Promise<string | undefined> {
  const zip = kept.zipOf(last);
  if (!zip) return 'Its copy in published/ is gone or changed.';
  return readLegs(database, zip, 'untabled').then(
    () => undefined,
    (error: unknown) => (error instanceof Failure ? error.message : Promise.reject(error)),
  );
}

export interface Past {
  /** Each publication's legs as a query, by its second. */
  queries: Map<number, string>;
  isLastUntabled: boolean;
  /** Why the last delivery cannot be read, if it cannot. */
  faults: string[];
}

/** Finds what has gone out. The workspace's stores must not be attached yet, since a zip is read into stores of the same names. */
export async function findPast(database: Database, kept: Kept, ledger?: Ledger): Promise<Past> {
  const [queries, [last]] = [keptLegs(kept, ledger), standingPublications(ledger)];
  if (!last || queries.has(secondOf(last))) return { queries, isLastUntabled: false, faults: [] };
  const fault = await tableLast(database, kept, last);
  if (!fault) queries.set(secondOf(last), `from ${UNTABLED}`);
  return { queries, isLastUntabled: !fault, faults: fault ? [fault] : [] };
}

/** Fills the table `kept`, and gives why any could not be read. */
export async function fillKept(database: Database, queries: Map<number, string>): Promise<string[]> {
  const faults: string[] = [];
  for (const [second, query] of queries) {
    await database
      .run(`insert into kept by name select ${second} as publication, * from (${query}) where ${IS_JUDGED}`)
      .catch((error: unknown) => {
        if (!/parquet/i.test(messageOf(error))) throw error;
        // The later ones say enough without an older one.
        if (second === Math.max(...queries.keys())) faults.push(messageOf(error).split('\n')[0] ?? '');
      });
  }
  return faults;
}

export const allowancesOf = (publications: Publication[]): object[] =>
  publications.flatMap((publication) =>
    publication.overruled.flatMap(({ kind, subject, dates, level = 1 }) =>
      dates
        ? { publication: secondOf(publication), kind, subject, first_date: dates[0], last_date: dates.at(-1), level }
        : [],
    ),
  );
