// Runs the checks before publishing on the workspace's delivery.
// Each check gives refusals, which are reasons not to publish. The checks compare the legs of this delivery, in the
// table `offered`, with those of earlier ones, in `kept`. A publication is standing if no rollback has taken it back.
import type { Database } from '../../base/database.js';
import { DAY, utcDate, utcTime, wallClock } from '../../base/dates.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import { attachAnyStores } from '../../pipeline/stores.js';
import { fetchWindow } from '../../settings/combinations.js';
import { legs } from '../legs/stage.js';
import { alreadyPast, blanks, lastDepartureIn, missingAirports, oldFiles, tooShort } from './checks/alone.js';
import { retimed, shrunk } from './checks/history.js';
import { defineCheckTables } from './checks/tables.js';
import { Kept } from './kept.js';
import { tableLegsOfStores } from './leg-tables.js';
import { allowancesOf, fillKept, findPast } from './past.js';
import { standingPublications } from './publications.js';
import type { Refusal } from './refusals.js';
import { withdrawnAgain } from './withdrawn.js';

/** After a review, the database has all the delivery's legs in this table. */
export const OFFERED = 'memory.all_offered';

export interface Review {
  refusals: Refusal[];
  /** The dump's latest timestamp that is not in the future, in UTC. */
  feedTime: string;
  /** Whether published/ had no table of the last delivery's legs, so that they were read from its zip. */
  isLastFromZip: boolean;
}

export interface Reviewing extends Invocation {
  ledger?: Ledger;
  records: StageRecords;
  /** The values of --allow in lower case, such as `shrunk:dy`. */
  allowed: string[];
  now: number;
}

const sqlTime = (instant: number): string => utcTime(instant).replace('T', ' ').slice(0, -1);

function olderThanLast(feedTime: string, ledger?: Ledger): Refusal[] {
  const [last] = standingPublications(ledger);
  if (!last?.feedTime) return [];
  // rutefly 0.1.0 recorded a feed's timestamp even if it was in the future, so the earlier of these two counts.
  const [lastTime = ''] = [last.feedTime, sqlTime(Date.parse(last.uploadedAt))].sort();
  if (feedTime >= lastTime) return [];
  return [{ kind: 'older', message: `Its feed is of ${feedTime} UTC, and the last delivery's of ${lastTime} UTC.` }];
}

/**
 * How far ahead the data should reach, in milliseconds: as the settings ask, or to the end of any rows that the fetch
 * borrowed from an earlier dump.
 */
function askedAhead({ given: { settings }, records, now }: Reviewing): number {
  const borrowed = factsOf(legs, records)?.borrowed;
  const ends = borrowed?.map(({ endsAt }) => Date.parse(endsAt) - now) ?? [];
  const { ahead } = fetchWindow(settings);
  // Rows that are too old to be borrowed today do not excuse a short delivery, as when an old dump is published.
  const isFresh = borrowed?.every(({ fetchedAt }) => now - Date.parse(fetchedAt) < settings['fetch.borrow'] + DAY);
  return isFresh ? Math.max(0, Math.min(ahead, ...ends)) : ahead;
}

/** The one row of the table `terms`, from which the checks' SQL reads the time and its limits. */
function termsOf(reviewing: Reviewing, timeZone: string): object {
  const { now } = reviewing;
  const { settings } = reviewing.given;
  const end = now + askedAhead(reviewing);
  // The scheduled feed is asked for whole UTC dates.
  const askedUntil = fetchWindow(settings).feed === 'status' ? end : Date.parse(utcDate(end)) + DAY;
  return {
    now: wallClock(now, timeZone),
    asked_until: wallClock(askedUntil, timeZone),
    min_reach: settings['publish.minReach'] / 100,
    handful: settings['publish.handful'],
    max_loss: settings['publish.maxLoss'] / 100,
    max_network_loss: settings['publish.maxNetworkLoss'] / 100,
  };
}

/** Makes the tables that the checks read, and puts the delivery's legs in them. */
async function loadOffer(database: Database): Promise<void> {
  await defineCheckTables(database);
  await database.runFile('stages/publish/checks/calendar.sql');
  await database.runFile('stages/publish/is_judged.sql');
  await tableLegsOfStores(database, OFFERED);
  await database.run(`insert into offered from ${OFFERED} where is_judged(origin, destination)`);
}

/** The flights that have gone or moved since the deliveries in the table `kept`. */
async function againstKept(database: Database, kept: Kept, { ledger, allowed }: Reviewing): Promise<Refusal[]> {
  if ((await database.count('kept')) === 0) return [];
  // The refusals for lost or retimed flights that stopped an earlier delivery. They stay until a new one is published.
  const standing = ledger?.get<{ refusals: Refusal[] }>('refused')?.refusals ?? [];
  const lastRefused = standing.length > 0 && kept.legsOf('refused');
  if (lastRefused) await database.run(`insert into last_refused ${lastRefused} where is_judged(origin, destination)`);
  await database.insert('memory.allowances', allowancesOf(standingPublications(ledger)));

  const isNamed = (kind: string, subject: string): boolean => allowed.includes(`${kind}:${subject}`.toLowerCase());
  const standingOf = (kind: Refusal['kind']): Refusal[] => standing.filter((refusal) => refusal.kind === kind);
  return [
    ...(await shrunk(database, standingOf('shrunk'), isNamed)),
    ...(await retimed(database, standingOf('retimed'), isNamed)),
  ];
}

const uncompared = (fault: string): Refusal => ({
  kind: 'uncompared',
  message: `It cannot be compared with the last delivery. ${fault}`,
});

/** Finds the reasons to hold back a valid delivery, which a person can overrule. It changes nothing on disk. */
export async function review(database: Database, reviewing: Reviewing): Promise<Review> {
  const { workspace, ledger, records, now } = reviewing;
  const { settings } = reviewing.given;
  const kept = new Kept(workspace);
  const past = await findPast(database, kept, ledger);

  await attachAnyStores(database, workspace);
  const [timeZone = ''] = await database.texts('select time_zone from target.dataset');
  await loadOffer(database);
  await database.insert('memory.terms', [termsOf(reviewing, timeZone)]);
  const faults = [...past.faults, ...(await fillKept(database, past.queries))];
  await database.fillTemporary('stages/publish/checks/spans.sql');

  const { feed_time: feedTime } = await database.rowOf('stages/publish/feed_time.sql', { now: sqlTime(now) });
  const lastDeparture = await lastDepartureIn(database, `from ${OFFERED}`, timeZone);
  const refusals = [
    ...alreadyPast(lastDeparture, now, timeZone),
    ...tooShort(lastDeparture, now, timeZone, askedAhead(reviewing), settings['publish.minReach']),
    ...missingAirports(records),
    ...(await oldFiles(database, feedTime, settings)),
    ...(await blanks(database)),
    ...olderThanLast(feedTime, ledger),
    ...(await withdrawnAgain(database, reviewing, `from ${OFFERED}`, timeZone)),
    ...faults.map(uncompared),
    ...(await againstKept(database, kept, reviewing)),
  ];
  return { refusals, feedTime, isLastFromZip: past.isLastFromZip };
}
