// Fetches Avinor's flight data into a dump, which is a folder with one XML file for each airport.
// If an airport's request fails, its file is borrowed from a recent dump.

import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '../../base/dates.js';
import { broken, type Failure, messageOf } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { PoliteClient } from '../../base/http/client.js';
import type { Observer } from '../../base/progress.js';
import { withRetries } from '../../base/retry.js';
import { secretsSentTo } from '../../base/secrets/parts.js';
import { fetchResponse, requestUrl } from '../../formats/avinor/request.js';
import { readAirports } from '../../formats/reference/tables.js';
import { fetchWindow } from '../../settings/combinations.js';
import { type Settings, showSetting } from '../../settings/definitions.js';
import { clientOptions, retryOptions } from '../../settings/network.js';
import { referencePath } from '../../settings/paths.js';
import { borrow } from './borrow.js';
import { PARTIAL, prune } from './dumps.js';

export interface FetchedDump {
  dump: string;
  feed: string;
  airports: number;
  rows: number;
  /** The airports whose files are from an earlier dump. */
  borrowed: { airport: string; cause: string; fetchedAt: string }[];
  /** The names of the old dumps that were removed. */
  pruned: string[];
  /** What there is to say about the airports table. In a run, the load stage says it. */
  notes: string[];
}

/** Fetches a file for each airport. Gives the number of rows, and the cause for each airport that failed. */
async function fetchAll(
  airports: string[],
  into: string,
  settings: Settings,
  now: number,
  observer?: Observer,
  signal?: AbortSignal,
): Promise<{ rows: number; failures: Map<string, string> }> {
  const window = fetchWindow(settings);
  const sent = secretsSentTo(window.url);
  const client = new PoliteClient(clientOptions(settings));
  const stop = (): Promise<void> => client.close();
  signal?.addEventListener('abort', stop);
  const failures = new Map<string, string>();
  let rows = 0;
  let done = 0;
  await Promise.all(
    airports.map(async (airport) => {
      try {
        const attempt = (): Promise<{ rows: number }> =>
          fetchResponse(client, requestUrl(window, airport, now), window.feed, join(into, `${airport}.xml`), sent);
        const head = await withRetries(airport, attempt, retryOptions(settings), { warn: observer?.warn, signal });
        rows += head.rows;
      } catch (error) {
        if (signal?.aborted) return;
        failures.set(airport, messageOf(error));
        rmSync(join(into, `${airport}.xml`), { force: true });
      }
      done += 1;
      observer?.progress?.(`${done} of ${airports.length} airports`);
    }),
  );
  signal?.removeEventListener('abort', stop);
  await client.close();
  signal?.throwIfAborted();
  return { rows, failures };
}

function fetchFailure(failures: [airport: string, cause: string][], asked: number, ...advice: string[]): Failure {
  const causes = [...groupBy(failures.sort(), ([, cause]) => cause)].map(
    ([cause, group]) => `${group.map(([airport]) => airport).join(', ')}: ${cause}.`,
  );
  const headline = `The fetch failed for ${failures.length} of ${asked} airports, so no dump was kept.`;
  return broken([headline, ...causes, ...advice].join('\n'));
}

/** Fetches every listed airport into a new dump in `folder`, named by the time. It appears only when it is whole. */
export async function fetchDump(
  folder: string,
  settings: Settings,
  observer?: Observer,
  signal?: AbortSignal,
): Promise<FetchedDump> {
  signal?.throwIfAborted();
  const notes: string[] = [];
  const listed = readAirports(referencePath('airports', settings), ({ message }) => notes.push(message));
  const airports = listed.map(({ iata }) => iata);
  // Avinor's feeds cannot be relied on to answer for these airports, so the dump can do without their files.
  const notCovered = listed.filter(({ is_covered }) => !is_covered).map(({ iata }) => iata);
  const now = Date.now();
  observer?.started?.('fetch');
  mkdirSync(folder, { recursive: true });
  const partial = mkdtempSync(join(folder, PARTIAL));
  const discard = (): void => rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', discard);
  try {
    const responses = join(partial, 'dump');
    mkdirSync(responses);
    const { rows, failures } = await fetchAll(airports, responses, settings, now, observer, signal);
    const needed = [...failures].filter(([airport]) => !notCovered.includes(airport));
    const isFeedDown = 2 * needed.length > airports.length - notCovered.length || failures.size === airports.length;
    // A dump of mostly borrowed files would only hide that the feed is down.
    if (isFeedDown) throw fetchFailure([...failures], airports.length);
    const borrowed = await borrow({ folder, dump: responses, failures, notCovered, now }, settings, signal);
    const lacking = needed.filter(([airport]) => !borrowed.some((each) => each.airport === airport));
    if (lacking.length > 0) {
      const age = showSetting('fetch.borrow', settings);
      const why = settings['fetch.borrow'] === 0 ? 'Borrowing is off' : `No dump of the last ${age} has rows to borrow`;
      throw fetchFailure(lacking, airports.length, `${why} (fetch.borrow).`);
    }
    // Two fetches in the same second must not get the same name.
    let instant = now;
    while (existsSync(join(folder, stampOf(instant)))) instant += 1000;
    const dump = join(folder, stampOf(instant));
    renameSync(responses, dump);
    observer?.finished?.('fetch', Date.now() - now);
    return {
      dump,
      feed: fetchWindow(settings).feed,
      airports: airports.length,
      rows,
      borrowed: borrowed.map(({ airport, cause, fetched_at }) => ({ airport, cause, fetchedAt: fetched_at })),
      pruned: prune(folder, settings['fetch.keep'], now),
      notes,
    };
  } finally {
    discard();
    process.off('exit', discard);
  }
}
