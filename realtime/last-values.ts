import type { Database } from '../base/database.js';
import { DAY } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { type Observation, type TimedResponse, untimed } from '../formats/live/observation.js';

/** How long a subject's last recorded value is remembered. It outlasts a flight's stay in the feed's window. */
export const REMEMBERED_FOR = 4 * DAY;

/** The last recorded value of a subject, such as one flight at one airport. */
interface LastValue {
  digest: string;
  /** When it was recorded. */
  at: number;
  /** When a response last repeated it. */
  seenAt: number;
}

export type Values = Map<string, LastValue>;

const iso = (instant?: number): string | null => (instant === undefined ? null : new Date(instant).toISOString());

function rowOf(observation: Observation, { at, source }: TimedResponse): Record<string, unknown> & { digest: string } {
  const { origin_at, aimed_at, expected_at, actual_at } = observation;
  const times = {
    origin_at: iso(origin_at),
    aimed_at: iso(aimed_at),
    expected_at: iso(expected_at),
    actual_at: iso(actual_at),
  };
  return {
    ...observation,
    ...times,
    observed_at: iso(at),
    source,
    digest: digestText(JSON.stringify(observation)).slice(0, 16),
  };
}

/**
 * Picks out the observations that differ from the last recorded value of their subject.
 * A flight's subject includes its planned time. Under the subject without that time, `digest` is the full subject last recorded.
 */
export class LastValues {
  private readonly known: Values = new Map();

  async load(database: Database, repeated: [string, number][] = []): Promise<void> {
    const seen = new Map(repeated);
    const latest =
      'select subject, arg_max(digest, number) as digest, epoch_ms(arg_max(observed_at, number)) as "at" from observations.log group by all order by max(number)';
    for (const { subject, digest, at } of await database.rows<LastValue & { subject: string }>(latest)) {
      this.known.set(subject, { digest, at, seenAt: Math.max(at, seen.get(subject) ?? 0) });
      const flight = untimed(subject);
      if (flight) this.known.set(flight, { digest: subject, at, seenAt: at });
    }
  }

  /** The rows of a response that are changes, noted in `values`. One older than its subject's last value is none. */
  changesIn(response: TimedResponse, values: Values): object[] {
    const bySubject = new Map(response.observations.map((observation) => [observation.subject, observation]));
    return [...bySubject].flatMap(([subject, observation]) => {
      const row = rowOf(observation, response);
      const last = values.get(subject) ?? this.known.get(subject);
      if (last && response.at < last.seenAt) return [];
      // A flight that is put back to its first time says what it said before, and that is a change.
      const flight = observation.flight && untimed(subject);
      const lastSubject = flight && (values.get(flight) ?? this.known.get(flight))?.digest;
      const isPutBack = lastSubject && !bySubject.has(lastSubject);
      const isKnown = last?.digest === row.digest && response.at - last.at < REMEMBERED_FOR && !isPutBack;
      values.set(subject, { digest: row.digest, at: isKnown ? last.at : response.at, seenAt: response.at });
      if (flight && !isKnown) values.set(flight, { digest: subject, at: response.at, seenAt: response.at });
      return isKnown ? [] : [row];
    });
  }

  /** Remembers the values that `changesIn` noted, once their rows are in the log. */
  keep(values: Values): void {
    for (const [subject, value] of values) this.known.set(subject, value);
  }

  forgetBefore(instant: number): void {
    for (const [subject, { at }] of this.known) if (at < instant) this.known.delete(subject);
  }

  /** When each value was last repeated, which the log does not say. */
  get repeated(): [string, number][] {
    return [...this.known].flatMap(([subject, { at, seenAt }]) => (seenAt > at ? [[subject, seenAt]] : []));
  }
}
