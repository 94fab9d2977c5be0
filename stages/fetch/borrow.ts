// When a fetch gets no good file for an airport, the new dump borrows that airport's file from a recent dump.
// A dump is a folder with one file from Avinor's feed for each airport. A `Survey` is a summary of what a dump holds.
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

/** A fetch that has ended, and what it lacks. */
export interface Shortfall {
  /** The folder of the earlier dumps. */
  folder: string;
  /** The new dump. */
  dump: string;
  /** The airports whose requests failed, each with the cause. */
  failures: Map<string, string>;
  /** The airports that the feed may be silent about at any time. */
  notCovered: string[];
  now: number;
}

const legOf = ({ unique_id, flight_id }: StatusRow): string => `${unique_id} ${flight_id}`;

/**
 * The status feed lists a leg at both its airports. If the other airport's row has moved since the earlier dump, the
 * borrowed row must move as much: an old time at one end and a new one at the other would make a flight that never was.
 */
function movedRows(airport: string, earlier: Survey, fresh: Survey): Borrowed['moved_rows'] {
  const freshLegs = groupBy(fresh.statusRows, legOf);
  return [...groupBy(earlier.statusRows, legOf)].flatMap(([leg, rows]) => {
    const own = rows.find((row) => row.airport === airport);
    const other = rows.find((row) => row.airport !== airport);
    if (rows.length !== 2 || !own || !other) return [];
    // `side` says whether a row is the leg's departure or its arrival.
    const matches = freshLegs.get(leg)?.filter((row) => row.airport === other.airport && row.side === other.side) ?? [];
    const [otherNow] = matches;
    if (!otherNow || matches.length > 1 || otherNow.instant === other.instant) return [];
    return {
      root_airport: airport,
      unique_id: own.unique_id,
      flight_id: own.flight_id,
      seconds: (otherNow.instant - other.instant) / 1000,
    };
  });
}

/** An earlier dump that files may be borrowed from. */
interface Lender extends Survey {
  /** The airports whose files it borrowed itself. Those are not lent on. */
  secondHand: string[];
}

/** Nothing if the dump can no longer be read. */
async function lenderAt(path: string, settings: Settings, signal?: AbortSignal): Promise<Lender | undefined> {
  try {
    const borrowed = await withBundle(path, readBorrowed);
    const secondHand = borrowed?.tables.borrowed_airports.map(({ airport }) => airport) ?? [];
    return { ...(await survey(path, settings, signal)), secondHand };
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** The airports that need another dump's file, each with the reason. */
function wantedAirports({ failures, notCovered }: Shortfall, fresh: Survey): Map<string, string> {
  const wanted = new Map<string, string>();
  for (const [airport, sign] of fresh.missing) wanted.set(airport, `its answer looks missing (${sign})`);
  // A borrowed file makes the delivery end earlier. For an airport that the feed does not cover, that is worth it only
  // if flights are lost without the file.
  for (const [airport, cause] of failures)
    if (!notCovered.includes(airport) || fresh.missing.has(airport)) wanted.set(airport, cause);
  return wanted;
}

/** An empty file is not lent in place of one that looks missing, since it would be no better. */
function canLend(lender: Lender, airport: string, fresh: Survey): boolean {
  const isNoBetter = fresh.missing.has(airport) && !lender.rowsByFile.get(`${airport}.xml`);
  return !lender.missing.has(airport) && !lender.secondHand.includes(airport) && !isNoBetter;
}

/** Gives each airport that failed, or whose answer looks missing, the file of the last dump that had a good one. */
export async function borrow(
  shortfall: Shortfall,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Borrowed['borrowed_airports']> {
  const { folder, dump, now } = shortfall;
  const maxAge = settings['fetch.borrow'];
  const earlier = fetchedDumps(folder).filter(
    ({ name, fetchedAt }) => fetchedAt <= now && now - fetchedAt <= maxAge + LEEWAY && !wasRefused(join(folder, name)),
  );
  if (maxAge === 0 || earlier.length === 0) return [];
  const fresh = await survey(dump, settings, signal);
  const wanted = wantedAirports(shortfall, fresh);
  const { feed, back } = fetchWindow(settings);
  // The scheduled feed is asked for whole UTC dates.
  const startsAt = feed === 'status' ? now - back : Date.parse(utcDate(now - back));
  const borrowed: Borrowed = { borrowed_airports: [], moved_rows: [] };

  for (const { name, fetchedAt } of earlier) {
    const offered = [...wanted].filter(([airport]) => existsSync(join(folder, name, `${airport}.xml`)));
    if (offered.length === 0) continue;
    const lender = await lenderAt(join(folder, name), settings, signal);
    if (lender?.feed !== feed || !lender.endsAt) continue;
    for (const [airport, cause] of offered) {
      if (!canLend(lender, airport, fresh)) continue;
      const file = `${airport}.xml`;
      if (existsSync(join(dump, file))) renameSync(join(dump, file), join(dump, `${file}.unused`));
      copyFileSync(join(folder, name, file), join(dump, file));
      borrowed.borrowed_airports.push({
        airport,
        cause,
        fetched_at: utcTime(fetchedAt),
        starts_at: utcTime(startsAt),
        ends_at: utcTime(lender.endsAt),
      });
      borrowed.moved_rows.push(...movedRows(airport, lender, fresh));
      wanted.delete(airport);
    }
  }
  if (borrowed.borrowed_airports.length > 0) writeFileSync(join(dump, BORROWED_FILE), borrowedText(borrowed));
  return borrowed.borrowed_airports;
}
