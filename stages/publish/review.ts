import type { Database } from '../../base/database.js';
import { DAY, utcDate, utcTime, wallClock } from '../../base/dates.js';
import { readSql } from '../../base/package.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import { attachAnyStores } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { fetchWindow } from '../../settings/combinations.js';
import { legs } from '../legs/stage.js';
import { blanks, lastDepartureIn, missingAirports, oldFiles, tooShort } from './checks/alone.js';
import { retimed, shrunk } from './checks/history.js';
import { Kept } from './kept.js';
import { allowancesOf, fillKept, findPast, IS_JUDGED } from './past.js';
import { lastPublications, type Publication, standingPublications } from './publications.js';
import type { Refusal } from './refusals.js';

/** After a review, the database has the delivery's legs in this table. */
export const OFFERED = 'memory.all_offered';

export interface Review {
  refusals: Refusal[];
  /** The dump's latest timestamp that is not in the future, in UTC. */
  feedTime: string;
  isLastUntabled: boolean;
}

export interface Reviewing extends Invocation {
  ledger?: Ledger;
  records: StageRecords;
  /** What `parseAllowed` gave. */
  allowed: string[];
  now: number;
}

const sqlTime = (instant: number): string => utcTime(instant).replace('T', ' ').slice(0, -1);

/** Clocks may differ by a little, so only a stamp more than an hour ahead of ours is left out. */
const FEED_TIME = `
  select least($now::timestamp, coalesce(max(time) filter (time <= $now::timestamp + interval 1 hour), (select published_at from target.dataset)))::timestamp_s::varchar
  from (select target.feed_instant(feed_time) as time from source.dump_files)`;

function againstLast(feedTime: string, last: Publication | undefined, { ledger }: Reviewing): Refusal[] {
  const refusals: Refusal[] = [];
  // rutefly 0.1.0 recorded a timestamp in the future as it was.
  const lastTime = last?.feedTime && [last.feedTime, sqlTime(Date.parse(last.uploadedAt))].sort()[0];
  if (lastTime && feedTime < lastTime)
    refusals.push({
      kind: 'older',
      message: `Its feed is of ${feedTime} UTC, and the last delivery's of ${lastTime} UTC.`,
    });
  const all = lastPublications(ledger);
  const digest = ledger?.contents.files[FILES.delivery];
  const isWithdrawn = all.some(
    (each) => each.digest === digest && all.some(({ withdraws }) => withdraws === each.uploadedAt),
  );
  if (isWithdrawn && last?.digest !== digest)
    refusals.push({ kind: 'withdrawn', message: 'It is the delivery that a rollback took back.' });
  return refusals;
}

/** How far ahead the data can reach, which with borrowed rows is to their end. */
function askedAhead({ given: { settings }, records, now }: Reviewing): number {
  const borrowed = factsOf(legs, records)?.borrowed;
  const ends = borrowed?.map(({ endsAt }) => Date.parse(endsAt) - now) ?? [];
  const { ahead } = fetchWindow(settings);
  // Rows older than may be borrowed excuse nothing, as when an old dump is published.
  const isFresh = borrowed?.every(({ fetchedAt }) => now - Date.parse(fetchedAt) < settings['fetch.borrow'] + DAY);
  return isFresh ? Math.max(0, Math.min(ahead, ...ends)) : ahead;
}

/** Finds the reasons to hold back a valid delivery, which a person can overrule. It changes nothing in the workspace. */
export async function review(database: Database, invocation: Reviewing): Promise<Review> {
  const { workspace, ledger, records, now, allowed } = invocation;
  const { settings } = invocation.given;
  const [kept, publications] = [new Kept(workspace), standingPublications(ledger)];
  const [last] = publications;
  const past = await findPast(database, kept, ledger);

  await attachAnyStores(database, workspace);
  await database.run(`
    ${readSql('stages/publish/checks/tables.sql')} ${readSql('stages/publish/checks/calendar.sql')}
    create table ${OFFERED} as (${readSql('stages/publish/take_offs.sql')}) union all (${readSql('stages/publish/cancelled_take_offs.sql')}) order by all;
    insert into offered from ${OFFERED} where ${IS_JUDGED}`);
  const asked = askedAhead(invocation);
  await database.insert('memory.terms', [
    {
      now: wallClock(now, FLIGHT_TIME_ZONE),
      // The scheduled feed is asked for whole UTC dates.
      asked_until: wallClock(
        fetchWindow(settings).feed === 'status' ? now + asked : Date.parse(utcDate(now + asked)) + DAY,
        FLIGHT_TIME_ZONE,
      ),
      min_reach: settings['publish.minReach'] / 100,
      handful: settings['publish.handful'],
      max_loss: settings['publish.maxLoss'] / 100,
      max_network_loss: settings['publish.maxNetworkLoss'] / 100,
    },
  ]);
  const faults = [...past.faults, ...(await fillKept(database, past.queries))];
  await database.run(`create table spans as ${readSql('stages/publish/checks/spans.sql')}`);

  const [feedTime = ''] = await database.texts(FEED_TIME, { now: sqlTime(now) });
  const lastDeparture = await lastDepartureIn(database, `from ${OFFERED}`);
  const refusals = [
    ...tooShort(lastDeparture, now, asked, settings['publish.minReach']),
    ...missingAirports(records),
    ...(await oldFiles(database, feedTime, settings)),
    ...(await blanks(database)),
    ...againstLast(feedTime, last, invocation),
    ...faults.map(
      (fault): Refusal => ({ kind: 'uncompared', message: `It cannot be compared with the last delivery. ${fault}` }),
    ),
  ];
  if ((await database.count('kept')) > 0) {
    const isNamed = (kind: string, subject: string): boolean => allowed.includes(`${kind}:${subject}`.toLowerCase());
    const standing = ledger?.get<{ refusals: Refusal[] }>('refused')?.refusals ?? [];
    const lastRefused = standing.length > 0 && kept.legsOf('refused');
    if (lastRefused) await database.run(`insert into last_refused ${lastRefused} where ${IS_JUDGED}`);
    await database.insert('memory.allowances', allowancesOf(publications));
    for (const [kind, check] of Object.entries({ shrunk, retimed }))
      refusals.push(
        ...(await check(
          database,
          standing.filter((refusal) => refusal.kind === kind),
          isNamed,
        )),
      );
  }
  return { refusals, feedTime, isLastUntabled: past.isLastUntabled };
}
