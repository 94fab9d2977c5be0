// The record of each poll, which is one round of asking every real-time source. The records are kept in the ledger, the
// workspace's small files of bookkeeping.

import { groupBy } from '../base/grouping.js';
import { secretsInAddress, withoutPlaced } from '../base/secrets/parts.js';
import type { Ledger } from '../pipeline/ledger.js';

/** What the ledger keeps of a poll, or of a replayed response. */
export interface Poll {
  /** When it started or, if it was replayed, its own timestamp. */
  at: string;
  /** `abandoned` is one that was still running when its process died. */
  outcome: 'running' | 'ok' | 'partial' | 'failed' | 'abandoned';
  responses: number;
  /** Rows added to the log. */
  changes: number;
  /** Entities that could not be read. */
  bad: number;
  /** Those of a kind that is not read, such as alerts. */
  unread?: number;
  errors: string[];
}

/** The name of the ledger's list, which has a part for each UTC day. Ledgers of format 1 had it in one piece. */
const POLLS = 'polls';

/** Replayed responses can share a time, so each is also known by its digest. */
export const pollKey = (at: string, digest = ''): string => `${at}/${digest}`;

export function savePolls(ledger: Ledger, polls: Iterable<[key: string, poll: Poll]>): void {
  for (const [day, some] of groupBy(polls, ([key]) => key.slice(0, 10)))
    ledger.append(`${POLLS}/${day}`, Object.fromEntries(some));
}

/** An earlier release stored errors that quote an address, which may no longer be among the settings. */
const withoutOldSecrets = (error: string): string =>
  withoutPlaced(error, (error.match(/https?:\/\/[^\s)]+/gi) ?? []).flatMap(secretsInAddress));

/** The polls in a ledger of format 1. */
const pollsOfFormat1 = (ledger: Ledger): [string, Poll][] =>
  [...ledger.list<Poll>(POLLS)].map(([key, poll]) => [key, { ...poll, errors: poll.errors.map(withoutOldSecrets) }]);

/** Moves the polls of a ledger of format 1 from their single list to a list for each day. */
export function splitPollsByDay(ledger: Ledger): void {
  savePolls(ledger, pollsOfFormat1(ledger));
  ledger.remove(POLLS);
}

export function clearPolls(ledger: Ledger): void {
  for (const list of [POLLS, ...ledger.partsOf(POLLS).map((day) => `${POLLS}/${day}`)]) ledger.remove(list);
}

/** Of some sorted days, those from `first` to `last`, and the nearest one before and after them. */
export const daysAround = (days: readonly string[], first: string, last: string): string[] =>
  days.filter((_, index) => (days[index + 1] ?? first) >= first && (days[index - 1] ?? last) <= last);

/** The polls of some UTC days, and of the nearest day with any polls on either side, oldest first. */
export function pollsAround(ledger: Ledger | undefined, first: string, last: string): Poll[] {
  if (!ledger) return [];
  const byKey = new Map(pollsOfFormat1(ledger));
  for (const day of daysAround(ledger.partsOf(POLLS), first, last))
    for (const [key, poll] of ledger.list<Poll>(`${POLLS}/${day}`)) byKey.set(key, poll);
  const polls = [...byKey.values()].map((poll, index): Poll => {
    // There is one poll at a time, so only the last can still be running.
    const isAbandoned = poll.outcome === 'running' && index < byKey.size - 1;
    return isAbandoned ? { ...poll, outcome: 'abandoned' } : poll;
  });
  return polls.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}
