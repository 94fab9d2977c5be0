import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, utcTime } from '../../base/dates.js';
import { broken, messageOf } from '../../base/failure.js';
import { PoliteClient } from '../../base/http/client.js';
import type { Observer } from '../../base/progress.js';
import { withRetries } from '../../base/retry.js';
import { fetchResponse, requestUrl } from '../../formats/avinor/request.js';
import { readAirports } from '../../formats/reference/tables.js';
import { fetchWindow } from '../../settings/combinations.js';
import type { Settings } from '../../settings/definitions.js';
import { clientOptions, retryOptions } from '../../settings/network.js';
import { referencePath } from '../../settings/paths.js';

export interface FetchedDump {
  dump: string;
  feed: string;
  airports: number;
  rows: number;
  pruned: string[];
}

// Hidden, so that nothing takes it for a dump.
const PARTIAL = '.partial-';
const DATED = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z$/;

const nameOf = (instant: number): string => utcTime(instant).replaceAll(':', '');

/** Removes what killed fetches left and, if the settings ask, old dumps. Only folders named by a fetch are touched. */
function prune(folder: string, keep: number | null, now: number): string[] {
  const names = readdirSync(folder);
  const old = names.filter(
    (name) => keep !== null && DATED.test(name) && Date.parse(name.replace(DATED, '$1:$2:$3Z')) < now - keep,
  );
  const abandoned = names.filter(
    (name) =>
      name.startsWith(PARTIAL) && (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now) < now - DAY,
  );
  for (const name of [...old, ...abandoned]) rmSync(join(folder, name), { recursive: true, force: true });
  return old;
}

/** Gives the number of rows, or fails with the name of every airport that did. */
async function fetchAll(
  airports: string[],
  into: string,
  settings: Settings,
  now: number,
  observer?: Observer,
  signal?: AbortSignal,
): Promise<number> {
  const window = fetchWindow(settings);
  const client = new PoliteClient(clientOptions(settings));
  const stop = (): Promise<void> => client.close();
  signal?.addEventListener('abort', stop);
  const failures = new Map<string, string[]>();
  let [rows, done] = [0, 0];
  await Promise.all(
    airports.map(async (airport) => {
      try {
        const attempt = (): Promise<{ rows: number }> =>
          fetchResponse(client, requestUrl(window, airport, now), window.feed, join(into, `${airport}.xml`));
        const head = await withRetries(airport, attempt, retryOptions(settings), { warn: observer?.warn, signal });
        rows += head.rows;
      } catch (error) {
        if (signal?.aborted) return;
        failures.set(messageOf(error), [...(failures.get(messageOf(error)) ?? []), airport]);
      }
      observer?.progress?.(`${++done} of ${airports.length} airports`);
    }),
  );
  signal?.removeEventListener('abort', stop);
  await client.close();
  signal?.throwIfAborted();
  if (failures.size === 0) return rows;
  const causes = [...failures].map(([cause, codes]) => `${codes.sort().join(', ')}: ${cause}.`).sort();
  const failed = [...failures.values()].flat().length;
  throw broken(
    [`The fetch failed for ${failed} of ${airports.length} airports, so no dump was kept.`, ...causes].join('\n'),
  );
}

/** Fetches every listed airport into a new folder in `folder`, named by the time. It appears only when it is whole. */
export async function fetchDump(
  folder: string,
  settings: Settings,
  observer?: Observer,
  signal?: AbortSignal,
): Promise<FetchedDump> {
  signal?.throwIfAborted();
  const airports = readAirports(referencePath('airports', settings)).map(({ iata }) => iata);
  const now = Date.now();
  observer?.started?.('fetch');
  mkdirSync(folder, { recursive: true });
  const partial = mkdtempSync(join(folder, PARTIAL));
  const discard = (): void => rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', discard);
  try {
    const responses = join(partial, 'dump');
    mkdirSync(responses);
    const rows = await fetchAll(airports, responses, settings, now, observer, signal);
    let instant = now;
    while (existsSync(join(folder, nameOf(instant)))) instant += 1000;
    const dump = join(folder, nameOf(instant));
    renameSync(responses, dump);
    observer?.finished?.('fetch', Date.now() - now);
    return {
      dump,
      feed: fetchWindow(settings).feed,
      airports: airports.length,
      rows,
      pruned: prune(folder, settings['fetch.keep'], now),
    };
  } finally {
    discard();
    process.off('exit', discard);
  }
}
