// A source repeats itself in every response, and the log keeps only what is new. This file tells the two apart.
// An observation's `subject` names what it is about, such as one flight's departure from one airport. A feed is one
// airport, address or replayed folder. A response is "whole" if it has all that its feed lists, and not only changes.
import type { Database } from '../base/database.js';
import { addDays, DAY, HOUR, MINUTE } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { groupBy } from '../base/grouping.js';
import { queryOver } from '../base/query-over.js';
import { type Observation, type TimedResponse, timed, untimed } from '../formats/live/observation.js';
import type { LogFiles } from './log-files.js';
import { type LogRow, observedAt, readLogRows } from './log-rows.js';

/**
 * An unchanged value is recorded again after this many days. A flight is remembered for one day more, so a restart
 * finds each listed flight in the log. Other subjects are remembered for one day.
 */
const FLIGHT_DAYS = 4;

/** A live response that is up to this much older than the last is a cache's copy. If older, a clock has been set. */
const CACHED_FOR = 10 * MINUTE;

/** A row with a flight's id and a time this near is that flight, retimed. Further off, it is another day's flight. */
const RETIMED_WITHIN = 20 * HOUR;

/** The last recorded value of a subject, such as one flight at one airport. */
interface LastValue {
  digest: string;
  /** When it was recorded. */
  at: number;
  /** The timestamp of the last response that repeated it. */
  seenAt: number;
}

/** A row for the log, before it has its number. */
export type Change = Omit<LogRow, 'number'>;

/** Whether an observation lists a flight or a trip. If a whole response later lacks it, that is a change too. */
const isListing = ({ kind, flight }: Observation, source: string): boolean =>
  flight !== undefined || (kind === 'journey' && source === 'gtfs-rt');

/**
 * Finds the row that a retimed flight replaces: the nearest in time of the `candidates`, which have the flight's id.
 * Removes that row from them, and gives its scheduled time.
 */
function takeReplaced(flight: Observation, candidates: Observation[]): number | undefined {
  const gap = ({ aimed_at = 0 }: Observation): number => Math.abs(aimed_at - (flight.aimed_at ?? 0));
  const [nearest] = candidates.sort((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) < RETIMED_WITHIN ? candidates.shift()?.aimed_at : undefined;
}

/**
 * Picks out the observations that differ from their subject's last value, and those that a feed has
 * stopped listing.
 */
export class LastValues {
  /** By subject. */
  private readonly known = new Map<string, LastValue>();
  /** The flights and trips that each feed now lists: by feed, and then by subject. */
  private readonly listings = new Map<string, Map<string, Observation>>();

  /** Reads the last values from the log's days up to `day`. `repeated` is as the getter of that name last gave it. */
  static async of(database: Database, files: LogFiles, day: string, repeated: [string, number][]): Promise<LastValues> {
    const values = new LastValues();
    const repeatedAt = new Map(repeated);
    const remember = ({ subject, digest, observed_at }: Pick<LogRow, 'subject' | 'digest' | 'observed_at'>): void => {
      const seenAt = Math.max(observed_at, repeatedAt.get(subject) ?? 0);
      values.known.set(subject, { digest, at: observed_at, seenAt });
    };
    const logOfLast = (days: number): string => {
      const recent = files.current('log').filter((file) => file.day >= addDays(day, -days));
      return files.rowsIn('log', recent);
    };
    const recent_log = logOfLast(1);
    for (const row of await database.rowsOver('realtime/last_digests.sql', { recent_log })) remember(row);
    const listings = queryOver('realtime/last_listings.sql', { recent_log, flight_log: logOfLast(FLIGHT_DAYS + 1) });
    for (const row of await readLogRows(database, listings)) {
      remember(row);
      values.updateListing(row);
    }
    return values;
  }

  private listedBy(feed = ''): Map<string, Observation> {
    const listed = this.listings.get(feed) ?? new Map();
    this.listings.set(feed, listed);
    return listed;
  }

  private updateListing(row: Change): void {
    // Each of Avinor's airports is a feed.
    const listed = this.listedBy(row.flight ? row.stop_ref : row.feed);
    if (row.replaces) listed.delete(timed(untimed(row.subject), row.replaces));
    if (row.status === 'gone') listed.delete(row.subject);
    else listed.set(row.subject, row);
  }

  /** Whether a later response than this one has already spoken of a subject. */
  private isOutdated(subject: string, { at, receivedAt }: TimedResponse): boolean {
    const seenAt = this.known.get(subject)?.seenAt ?? 0;
    if (seenAt <= at) return false;
    const isReplayed = receivedAt === undefined;
    return isReplayed || (seenAt - at <= CACHED_FOR && seenAt <= receivedAt);
  }

  /**
   * Of the listings that a whole response lacks, those that are really gone. Avinor may cover fewer hours than it was
   * asked for, and it drops flights that are over or cancelled, so the absence of those says nothing.
   */
  private goneFrom(response: TimedResponse, missing: Observation[]): Observation[] {
    const times = response.observations.flatMap(({ aimed_at }) => aimed_at ?? []).sort((a, b) => a - b);
    const earliest = times[0] ?? Infinity;
    const latest = times.at(-1) ?? 0;
    const shouldBeThere = ({ flight, aimed_at = 0, actual_at, is_cancelled }: Observation): boolean =>
      !flight || (aimed_at > earliest && aimed_at < latest && !actual_at && !is_cancelled);
    return missing
      .filter((last) => shouldBeThere(last) && !this.isOutdated(last.subject, response))
      .map((last) => ({ ...last, status: 'gone', is_cancelled: false, expected_at: undefined, delay: undefined }));
  }

  /** Gives the changes in a response, and remembers them as the last values. */
  changesIn(response: TimedResponse): Change[] {
    const { source, feed, receivedAt } = response;
    const observed_at = observedAt(response);
    const bySubject = new Map(response.observations.map((observation) => [observation.subject, observation]));
    const listed = this.listedBy(feed);
    const missing = (): Observation[] => [...listed.values()].filter(({ subject }) => !bySubject.has(subject));
    /** The flights that the response lacks and that have not happened, by their subjects without the time. */
    let retimable: Map<string, Observation[]> | undefined;
    const timeReplacedBy = (flight: Observation): number | undefined => {
      retimable ??= groupBy(
        missing().filter(({ actual_at }) => !actual_at),
        ({ subject }) => untimed(subject),
      );
      return takeReplaced(flight, retimable.get(untimed(flight.subject)) ?? []);
    };
    const changes = new Map<string, Change>();
    const record = (observation: Observation, digest: string, replaces?: number): void => {
      const added = { observed_at, received_at: receivedAt, source, feed, digest, replaces };
      // Node 20 is ten times slower to add fields to a spread copy.
      const change: Change = Object.assign({}, observation, added);
      changes.set(observation.subject, change);
      if (isListing(observation, source)) this.updateListing(change);
    };

    for (const [subject, observation] of bySubject) {
      if (this.isOutdated(subject, response)) continue;
      const last = this.known.get(subject);
      const digest = digestText(JSON.stringify(observation)).slice(0, 16);
      // A flight that is retimed and then put back has its old digest again. It is a change, since it was not listed.
      const isNewlyListed = isListing(observation, source) && !listed.has(subject) && observation.status !== 'gone';
      const hasChangedJourney = changes.has(observation.partOf ?? '');
      const isNews = isNewlyListed || hasChangedJourney;
      const isRepeated = last?.digest === digest && observed_at - last.at < FLIGHT_DAYS * DAY && !isNews;
      // A timestamp from the future must not make the responses after it look outdated.
      const seenAt = response.at > observed_at ? (last?.seenAt ?? 0) : response.at;
      this.known.set(subject, { digest, at: isRepeated ? last.at : observed_at, seenAt });
      if (isRepeated) continue;
      record(observation, digest, isNewlyListed && observation.flight ? timeReplacedBy(observation) : undefined);
    }
    for (const gone of response.isWhole ? this.goneFrom(response, missing()) : []) {
      this.known.set(gone.subject, { digest: 'gone', at: observed_at, seenAt: observed_at });
      record(gone, 'gone');
    }
    return [...changes.values()];
  }

  /** Forgets the subjects that no response has had for a day, or for some days if they are flights. */
  forgetOld(now: number): void {
    const flights = new Set<string>();
    for (const listed of this.listings.values())
      for (const { flight, subject } of listed.values()) if (flight) flights.add(subject);
    for (const [subject, { at, seenAt }] of this.known) {
      const days = flights.has(subject) ? FLIGHT_DAYS + 1 : 1;
      if (Math.max(at, seenAt) < now - days * DAY) this.known.delete(subject);
    }
    for (const listed of this.listings.values())
      for (const subject of listed.keys()) if (!this.known.has(subject)) listed.delete(subject);
  }

  /** When each value was last repeated. The log does not say that, so it is kept in the ledger over a restart. */
  get repeated(): [string, number][] {
    return [...this.known].flatMap(([subject, { at, seenAt }]) => (seenAt > at ? [[subject, seenAt]] : []));
  }
}
