// What the recorder of real time must remember over a restart, besides the log itself. It is kept in the ledger, the
// workspace's small files of bookkeeping.
import type { LiveJourney } from '../formats/live/live-journey.js';
import type { Ledger } from '../pipeline/ledger.js';
import { clearPolls, type Poll, pollKey, savePolls, splitPollsByDay } from './polls.js';

/** Where the polling of an airport was left. */
export interface Cursor {
  /** The timestamp of its last response. The next poll asks for the changes since then. */
  lastUpdate: number;
  /** When all its flights were last asked for, and not only the changes. */
  wholeAt: number;
}

/** What the ledger notes of some responses. It must be saved if, and only if, their rows are in the log. */
export interface Progress {
  /** By airport. */
  cursors?: Record<string, Cursor>;
  /** By `pollKey`. */
  polls?: Record<string, Poll>;
  /** The time of each replayed response, by its digest. */
  replayed?: Record<string, number>;
}

const CURSORS = 'watch-cursors';
const PENDING = 'watch-pending';
const SEEN = 'watch-seen';
const SENT = 'watch-sent';
const REPLAYED = 'replayed';

/** The part of the ledger that belongs to the observation log. Only the holder of the `watch` lock may change it. */
export class WatchState {
  constructor(private readonly ledger: Ledger) {}

  get cursors(): Record<string, Cursor> {
    return this.ledger.get(CURSORS) ?? {};
  }

  /** The time of each response that has been replayed, by its digest. */
  replayed(): Map<string, number> {
    return this.ledger.list(REPLAYED);
  }

  /** When a source last repeated what is recorded of each subject, such as one flight at one airport. */
  get seen(): [subject: string, at: number][] {
    return this.ledger.get(SEEN) ?? [];
  }

  set seen(seen: [subject: string, at: number][]) {
    this.ledger.put(SEEN, seen);
  }

  /** The extra journeys of our own making that have been in SIRI-ET, and are not over. */
  get sent(): LiveJourney[] {
    return this.ledger.get(SENT) ?? [];
  }

  set sent(journeys: LiveJourney[]) {
    this.ledger.put(SENT, journeys);
  }

  savePoll(poll: Poll): void {
    savePolls(this.ledger, [[pollKey(poll.at), poll]]);
  }

  /** Notes progress before its file of the log is written. After a kill, `recover` saves it if that file is there. */
  announce(file: string, progress: Progress): void {
    this.ledger.put(PENDING, { file, progress });
  }

  /** It is safe to repeat, since a kill can come between any two of its steps. */
  save({ cursors = {}, polls = {}, replayed = {} }: Progress): void {
    savePolls(this.ledger, Object.entries(polls));
    this.ledger.append(REPLAYED, replayed);
    if (Object.keys(cursors).length > 0) this.ledger.put(CURSORS, { ...this.cursors, ...cursors });
    this.ledger.remove(PENDING);
  }

  /** Saves or drops the progress that a killed process announced. */
  recover(isInLog: (file: string) => boolean): void {
    splitPollsByDay(this.ledger);
    const pending = this.ledger.get<{ file: string; progress: Progress }>(PENDING);
    if (pending) this.save(isInLog(pending.file) ? pending.progress : {});
  }

  clear(): void {
    for (const name of [PENDING, CURSORS, SEEN, SENT, REPLAYED]) this.ledger.remove(name);
    clearPolls(this.ledger);
  }
}
