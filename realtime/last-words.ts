import type { Database } from '../base/database.js';
import { DAY } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import { type Observation, type TimedResponse, untimed } from '../formats/realtime/observation.js';

/** How long the last word on a subject is remembered. It outlasts a flight's stay in the feed's window. */
export const MEMORY = 4 * DAY;

/** The last word on a subject: when it was recorded, and when it was last repeated. */
interface Word {
  digest: string;
  at: number;
  seenAt: number;
}

export type Words = Map<string, Word>;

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

/** Tells news from what the log has already. Under an untimed subject, the digest is the timed one that was last recorded. */
export class LastWords {
  private readonly known: Words = new Map();

  async recall(database: Database, repeated: [string, number][] = []): Promise<void> {
    const seen = new Map(repeated);
    const latest =
      'select subject, arg_max(digest, number) as digest, epoch_ms(arg_max(observed_at, number)) as "at" from observations.log group by all order by max(number)';
    for await (const { subject, digest, at } of database.stream<Word & { subject: string }>(latest)) {
      this.known.set(subject, { digest, at, seenAt: Math.max(at, seen.get(subject) ?? 0) });
      const flight = untimed(subject);
      if (flight) this.known.set(flight, { digest: subject, at, seenAt: at });
    }
  }

  /** The rows of a response that say something new. What is older than the last word on its subject does not. */
  newsIn(response: TimedResponse, words: Words): object[] {
    const bySubject = new Map(response.observations.map((observation) => [observation.subject, observation]));
    return [...bySubject].flatMap(([subject, observation]) => {
      const row = rowOf(observation, response);
      const last = words.get(subject) ?? this.known.get(subject);
      if (last && response.at < last.seenAt) return [];
      // A flight that is put back to its first time says what it said before, and that is news.
      const flight = observation.flight && untimed(subject);
      const rival = flight && (words.get(flight) ?? this.known.get(flight))?.digest;
      const isPutBack = rival && !bySubject.has(rival);
      const isKnown = last?.digest === row.digest && response.at - last.at < MEMORY && !isPutBack;
      words.set(subject, { digest: row.digest, at: isKnown ? last.at : response.at, seenAt: response.at });
      if (flight && !isKnown) words.set(flight, { digest: subject, at: response.at, seenAt: response.at });
      return isKnown ? [] : [row];
    });
  }

  /** Takes over the words of `newsIn`, once their rows are safe. */
  keep(words: Words): void {
    for (const [subject, word] of words) this.known.set(subject, word);
  }

  forgetBefore(instant: number): void {
    for (const [subject, { at }] of this.known) if (at < instant) this.known.delete(subject);
  }

  /** When each word was last repeated, which the log does not say. */
  get repeated(): [string, number][] {
    return [...this.known].flatMap(([subject, { at, seenAt }]) => (seenAt > at ? [[subject, seenAt]] : []));
  }
}
