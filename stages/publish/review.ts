// Runs the checks before publishing on the workspace's delivery.
// Each check gives refusals, which are reasons not to publish. The checks compare the legs of this delivery with
// those of earlier ones, in the tables of schemas/checks.sql.
// A publication is standing if no rollback has taken it back.
import type { Database } from '../../base/database.js';
import { DAY, utcDate, utcTime, wallClock } from '../../base/dates.js';
import type { TestResult } from '../../pipeline/data-tests.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { SEARCHED_STORES } from '../../pipeline/lineage.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import { attachAnyStores } from '../../pipeline/stores.js';
import { fetchWindow } from '../../settings/combinations.js';
import { legs } from '../legs/stage.js';
import { alreadyPast, blanks, lastDepartureIn, missingAirports, oldFiles, tooShort } from './checks/alone.js';
import { differences } from './checks/differences.js';
import { describeTest, failedTests, runOwnTests } from './checks/own-tests.js';
import { compareDeliveries, defineChecks } from './checks/tables.js';
import { Kept } from './kept.js';
import { tableLegsOfStores } from './leg-tables.js';
import { fillKept, findPast, lastAllowedIn, type Past } from './past.js';
import { standingPublications } from './publications.js';
import type { Refusal } from './refusals.js';
import { withdrawnAgain } from './withdrawn.js';

/** After a review, the database has all the delivery's legs in this table. */
export const OFFERED = 'memory.all_offered';

export interface Review {
  refusals: Refusal[];
  /** The results of the user's tests that read the tables of the checks. */
  tests: TestResult[];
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
  return [
    {
      kind: 'older',
      message: `Its data is dated ${feedTime} UTC, which is older than the last delivery's (${lastTime} UTC).`,
    },
  ];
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

/** The one row of the table `checks.terms`. */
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
    last_allowed: lastAllowedIn(standingPublications(reviewing.ledger)),
    handful: settings['publish.handful'],
  };
}

/** What was refused since the last delivery went out. */
const refusedSince = (ledger?: Ledger): Refusal[] => ledger?.get<{ refusals: Refusal[] }>('refused')?.refusals ?? [];

/** Fills the tables of schemas/checks.sql. Gives the reasons why the last delivery cannot be read, if it cannot. */
async function compare(database: Database, reviewing: Reviewing, past: Past, timeZone: string): Promise<string[]> {
  const { workspace, given, ledger, observer } = reviewing;
  await defineChecks(database, given.settings, ({ message }) => observer?.warn?.(message));
  await database.insert('memory.checks.terms', [termsOf(reviewing, timeZone)]);
  await database.runFile('stages/publish/is_judged.sql');
  await tableLegsOfStores(database, OFFERED);
  await database.run(`insert into checks.offered from ${OFFERED} where is_judged(origin, destination)`);
  const faults = await fillKept(database, past.queries);
  const refused = refusedSince(ledger).length > 0 && new Kept(workspace).legsOf('refused');
  if (refused) await database.run(`insert into checks.kept by name ${refused} where is_judged(origin, destination)`);
  await compareDeliveries(database);
  return [...past.faults, ...faults];
}

const uncompared = (fault: string): Refusal => ({
  kind: 'uncompared',
  message: `It cannot be compared with the last delivery. ${fault}`,
});

/** Finds the reasons to hold back a valid delivery, which a person can overrule. It changes nothing on disk. */
export async function review(database: Database, reviewing: Reviewing): Promise<Review> {
  const { workspace, ledger, records, now } = reviewing;
  const { settings } = reviewing.given;
  const past = await findPast(database, new Kept(workspace), ledger);
  const stores = await attachAnyStores(database, workspace, SEARCHED_STORES);
  const [timeZone = ''] = await database.texts('select time_zone from target.dataset');
  const faults = await compare(database, reviewing, past, timeZone);
  const folder = stores.includes('own') && ledger?.contents.settings.sqlFolder;
  const tests = folder && records.own ? await runOwnTests(database, settings.sqlFolder ?? folder) : [];
  for (const test of tests.filter(({ severity, rows }) => severity === 'warning' && rows > 0))
    reviewing.observer?.warn?.(describeTest(test));

  const { feed_time: feedTime } = await database.rowOf('stages/publish/feed_time.sql', { now: sqlTime(now) });
  const lastDeparture = await lastDepartureIn(database, `from ${OFFERED}`, timeZone);
  const over = alreadyPast(lastDeparture, now, timeZone);
  const short = tooShort(lastDeparture, now, timeZone, askedAhead(reviewing), settings['publish.minReach']);
  const refusals = [
    ...(over.length > 0 ? over : short),
    ...missingAirports(records),
    ...(await oldFiles(database, feedTime, settings)),
    ...(await blanks(database)),
    ...olderThanLast(feedTime, ledger),
    ...(await withdrawnAgain(database, reviewing, `from ${OFFERED}`, timeZone)),
    ...faults.map(uncompared),
    ...(await differences(database, {
      allowedNow: reviewing.allowed,
      allowed: standingPublications(ledger)[0]?.overruled ?? [],
      refused: refusedSince(ledger),
      handful: settings['publish.handful'],
    })),
    ...failedTests(tests),
  ];
  return { refusals, tests, feedTime, isLastFromZip: past.isLastFromZip };
}
