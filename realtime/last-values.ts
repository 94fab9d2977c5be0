import type { Database } from '../base/database.js';
import { addDays, DAY, HOUR, MINUTE } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { groupBy } from '../base/grouping.js';
import { type Observation, type TimedResponse, timed, untimed } from '../formats/live/observation.js';
import type { LogFiles } from './log-files.js';
import { type LogRow, logIn, readLogRows } from './log-rows.js';

/** How many days a flight's last recorded value is remembered. It outlasts its stay in the feed's window. Others need only a day. */
const FLIGHT_DAYS = 4;

/** A live response that is a little older than the last comes from a cache. One that is much older comes from a clock that has been set. */
const CACHED_FOR = 10 * MINUTE;

/** Further off, a row with the same id is another day's. */
const RETIMED_WITHIN = 20 * HOUR;

/** The last recorded value of a subject, such as one flight at one airport. */
interface LastValue {
  digest: string;
  /** When it was recorded. */
  at: number;
  /** The timestamp of the last response that repeated it. */
  seenAt: number;
}

export type Change = Omit<LogRow, 'number'>;

/** Whether it says that a trip or a flight is there, so that its absence says something too. */
const isListing = ({ kind, flight }: Observation, source: string): boolean =>
  flight !== undefined || (kind === 'journey' && source === 'gtfs-rt');

/** Picks out the observations that differ from the last recorded value of their subject, and what a feed has stopped listing. */
export class LastValues {
  private readonly known = new Map<string, LastValue>();
  /** By feed, and then by subject. */
  private readonly listings = new Map<string, Map<string, Observation>>();

  /** Takes up the log as it stood on a day. */
  static async of(database: Database, files: LogFiles, day: string, repeated: [string, number][]): Promise<LastValues> {
    const [values, seen] = [new LastValues(), new Map(repeated)];
    const since = (days: number): string =>
      logIn(
        files,
        files.current('log').filter((file) => file.day >= addDays(day, -days)),
      );
    const others = `select subject, arg_max(digest, number) as digest, epoch_ms(arg_max(observed_at, number)) as "at" from ${since(1)} where flight is null group by all`;
    for (const { subject, digest, at } of await database.rows<LastValue & { subject: string }>(others))
      values.known.set(subject, { digest, at, seenAt: Math.max(at, seen.get(subject) ?? 0) });
    const listings = `
      from ${since(FLIGHT_DAYS + 1)} where flight is not null
      union all (from ${since(1)} where kind = 'journey' and source = 'gtfs-rt' qualify number = max(number) over (partition by subject))`;
    for (const row of await readLogRows(database, listings)) {
      const { subject, digest, observed_at: at } = row;
      values.known.set(subject, { digest, at, seenAt: Math.max(at, seen.get(subject) ?? 0) });
      values.list(row);
    }
    return values;
  }

  private listedBy(feed = ''): Map<string, Observation> {
    return this.listings.get(feed) ?? (this.listings.set(feed, new Map()).get(feed) as Map<string, Observation>);
  }

  private list(row: Change): void {
    const listed = this.listedBy(row.flight ? row.stop_ref : row.feed);
    if (row.replaces) listed.delete(timed(untimed(row.subject), row.replaces));
    if (row.status === 'gone') listed.delete(row.subject);
    else listed.set(row.subject, row);
  }

  private isOld(subject: string, { at, receivedAt }: TimedResponse): boolean {
    const behind = (this.known.get(subject)?.seenAt ?? 0) - at;
    return behind > 0 && (receivedAt === undefined || (behind <= CACHED_FOR && at + behind <= receivedAt));
  }

  /** What a whole response lacks. Avinor's may be shorter than was asked for, and drops flights that are over or cancelled. */
  private goneFrom(response: TimedResponse, missing: Observation[]): Observation[] {
    const times = response.observations.flatMap(({ aimed_at }) => aimed_at ?? []).sort((a, b) => a - b);
    const isVouchedFor = ({ flight, aimed_at = 0, actual_at, is_cancelled }: Observation): boolean =>
      !flight || (aimed_at > (times[0] ?? Infinity) && aimed_at < (times.at(-1) ?? 0) && !actual_at && !is_cancelled);
    return missing
      .filter((last) => isVouchedFor(last) && !this.isOld(last.subject, response))
      .map((last) => ({ ...last, status: 'gone', is_cancelled: false, expected_at: undefined, delay: undefined }));
  }

  /** The changes in a response, which are then the last values. */
  changesIn(response: TimedResponse): Change[] {
    const { source, feed, receivedAt } = response;
    const observed_at = Math.min(response.at, receivedAt ?? Infinity);
    const bySubject = new Map(response.observations.map((observation) => [observation.subject, observation]));
    const listed = this.listedBy(feed);
    const missing = (): Observation[] => [...listed.values()].filter(({ subject }) => !bySubject.has(subject));
    let retimable: Map<string, Observation[]> | undefined;
    const changes = new Map<string, Change>();
    const record = (observation: Observation, digest: string, replaces?: number): void => {
      const change = { ...observation, observed_at, received_at: receivedAt, source, feed, digest, replaces };
      changes.set(observation.subject, change);
      if (isListing(observation, source)) this.list(change);
    };

    for (const [subject, observation] of bySubject) {
      if (this.isOld(subject, response)) continue;
      const [last, digest] = [this.known.get(subject), digestText(JSON.stringify(observation)).slice(0, 16)];
      // A flight that is put back to its first time says what it said before, and that is a change.
      const isBack = isListing(observation, source) && !listed.has(subject) && observation.status !== 'gone';
      const isKnown =
        last?.digest === digest &&
        observed_at - last.at < FLIGHT_DAYS * DAY &&
        !isBack &&
        !changes.has(observation.partOf ?? '');
      // A timestamp from the future says nothing of what is older.
      const seenAt = response.at > observed_at ? (last?.seenAt ?? 0) : response.at;
      this.known.set(subject, { digest, at: isKnown ? last.at : observed_at, seenAt });
      if (isKnown) continue;
      if (isBack && observation.flight)
        retimable ??= groupBy(
          missing().filter(({ actual_at }) => !actual_at),
          (row) => untimed(row.subject),
        );
      const gap = ({ aimed_at = 0 }: Observation): number => Math.abs(aimed_at - (observation.aimed_at ?? 0));
      const others = (isBack && retimable?.get(untimed(subject))?.sort((a, b) => gap(a) - gap(b))) || [];
      record(observation, digest, others[0] && gap(others[0]) < RETIMED_WITHIN ? others.shift()?.aimed_at : undefined);
    }
    for (const gone of response.isWhole ? this.goneFrom(response, missing()) : []) {
      this.known.set(gone.subject, { digest: 'gone', at: observed_at, seenAt: observed_at });
      record(gone, 'gone');
    }
    return [...changes.values()];
  }

  /** Forgets what no response has had for long. */
  forgetOld(now: number): void {
    const flights = new Set(
      [...this.listings.values()].flatMap((listed) =>
        [...listed.values()].flatMap(({ flight, subject }) => (flight ? subject : [])),
      ),
    );
    for (const [subject, { at, seenAt }] of this.known)
      if (Math.max(at, seenAt) < now - (flights.has(subject) ? FLIGHT_DAYS + 1 : 1) * DAY) this.known.delete(subject);
    for (const listed of this.listings.values())
      for (const subject of listed.keys()) if (!this.known.has(subject)) listed.delete(subject);
  }

  /** When each value was last repeated, which the log does not say. */
  get repeated(): [string, number][] {
    return [...this.known].flatMap(([subject, { at, seenAt }]) => (seenAt > at ? [[subject, seenAt]] : []));
  }
}
