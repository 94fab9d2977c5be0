import { copyFileSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE, utcDate, utcTime } from '../../base/dates.js';
import { Failure } from '../../base/failure.js';
import { withBundle } from '../../base/files/bundle.js';
import { groupBy } from '../../base/grouping.js';
import { BORROWED_FILE, type Borrowed, borrowedText, readBorrowed } from '../../formats/avinor/borrowed.js';
import { fetchWindow } from '../../settings/combinations.js';
import type { Settings } from '../../settings/definitions.js';
import { fetchedDumps, wasRefused } from './dumps.js';
import { type StatusRow, type Survey, survey } from './survey.js';

/** A nightly job does not start on the second, and two nights must still count as 48 hours. */
const LEEWAY = 10 * MINUTE;

export interface Shortfall {
  /** The folder of the earlier dumps. */
  folder: string;
  /** The new dump. */
  dump: string;
  /** Why each airport that failed did. */
  failures: Map<string, string>;
  notCovered: string[];
  now: number;
}

const legOf = ({ unique_id, flight_id }: StatusRow): string => `${unique_id} ${flight_id}`;

/** An old time at one end of a leg and a new one at the other would make a flight that never was. */
function movedRows(airport: string, earlier: Survey, fresh: Survey): Borrowed['moved_rows'] {
  const freshLegs = groupBy(fresh.statusRows, legOf);
  return [...groupBy(earlier.statusRows, legOf)].flatMap(([leg, rows]) => {
    const [own, other] = [rows.find((row) => row.airport === airport), rows.find((row) => row.airport !== airport)];
    if (rows.length !== 2 || !own || !other) return [];
    const [now, another] =
      freshLegs.get(leg)?.filter((row) => row.airport === other.airport && row.side === other.side) ?? [];
    if (!now || another || now.instant === other.instant) return [];
    return {
      root_airport: airport,
      unique_id: own.unique_id,
      flight_id: own.flight_id,
      seconds: (now.instant - other.instant) / 1000,
    };
  });
}

/** A dump's survey and the airports that it borrowed itself, or nothing if it can no longer be read. */
async function lender(path: string, settings: Settings, signal?: AbortSignal): Promise<[Survey, string[]] | []> {
  try {
    const own = await withBundle(path, readBorrowed);
    return [await survey(path, settings, signal), own?.tables.borrowed_airports.map(({ airport }) => airport) ?? []];
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}

/** Gives each airport that failed, or whose answer looks missing, the file of the last dump that had a good one. */
export async function borrow(
  { folder, dump, failures, notCovered, now }: Shortfall,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Borrowed['borrowed_airports']> {
  const maxAge = settings['fetch.borrow'];
  const earlier = fetchedDumps(folder).filter(
    ({ name, fetchedAt }) => fetchedAt <= now && now - fetchedAt <= maxAge + LEEWAY && !wasRefused(join(folder, name)),
  );
  if (maxAge === 0 || earlier.length === 0) return [];
  const fresh = await survey(dump, settings, signal);
  const looksMissing = [...fresh.missing].map(
    ([airport, sign]) => [airport, `its answer looks missing (${sign})`] as const,
  );
  // An airport that is not covered is worth an earlier end to the delivery only if flights are lost without it.
  const failed = [...failures].filter(([airport]) => !notCovered.includes(airport) || fresh.missing.has(airport));
  const wanted = new Map([...looksMissing, ...failed]);
  const { feed, back } = fetchWindow(settings);
  const starts_at = utcTime(feed === 'status' ? now - back : Date.parse(utcDate(now - back)));
  const borrowed: Borrowed = { borrowed_airports: [], moved_rows: [] };

  for (const { name, fetchedAt } of earlier) {
    const offered = [...wanted].filter(([airport]) => existsSync(join(folder, name, `${airport}.xml`)));
    const [found, secondHand] = offered.length > 0 ? await lender(join(folder, name), settings, signal) : [];
    if (found?.feed !== feed || !found.endsAt) continue;
    for (const [airport, cause] of offered) {
      const file = `${airport}.xml`;
      const isNoBetter = fresh.missing.has(airport) && !found.rowsByFile[file];
      if (found.missing.has(airport) || secondHand?.includes(airport) || isNoBetter) continue;
      if (existsSync(join(dump, file))) renameSync(join(dump, file), join(dump, `${file}.unused`));
      copyFileSync(join(folder, name, file), join(dump, file));
      borrowed.borrowed_airports.push({
        airport,
        cause,
        fetched_at: utcTime(fetchedAt),
        starts_at,
        ends_at: utcTime(found.endsAt),
      });
      borrowed.moved_rows.push(...movedRows(airport, found, fresh));
      wanted.delete(airport);
    }
  }
  if (borrowed.borrowed_airports.length > 0) writeFileSync(join(dump, BORROWED_FILE), borrowedText(borrowed));
  return borrowed.borrowed_airports;
}
