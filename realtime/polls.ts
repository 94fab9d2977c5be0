import { groupBy } from '../base/grouping.js';
import { shownAddress } from '../base/secrets.js';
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

/** It has a part for each UTC day. Ledgers of format 1 had one list. */
const POLLS = 'polls';

/** Replayed responses can share a time, so each is also known by its digest. */
export const pollKey = (at: string, digest = ''): string => `${at}/${digest}`;

export function savePolls(ledger: Ledger, polls: Iterable<[key: string, poll: Poll]>): void {
  for (const [day, some] of groupBy(polls, ([key]) => key.slice(0, 10)))
    ledger.append(`${POLLS}/${day}`, Object.fromEntries(some));
}

/** The errors in those could have an address with its password or key. */
const inOneList = (ledger: Ledger): [string, Poll][] =>
  [...ledger.list<Poll>(POLLS)].map(([key, poll]) => [
    key,
    { ...poll, errors: poll.errors.map((error) => error.replace(/https?:\/\/\S+/gi, shownAddress)) },
  ]);

export function splitPollsByDay(ledger: Ledger): void {
  savePolls(ledger, inOneList(ledger));
  ledger.remove(POLLS);
}

export function clearPolls(ledger: Ledger): void {
  for (const list of [POLLS, ...ledger.partsOf(POLLS).map((day) => `${POLLS}/${day}`)]) ledger.remove(list);
}

/** Of some days in order, those in a span and the nearest on either side. */
export const daysAround = (days: readonly string[], first: string, last: string): string[] =>
  days.filter((_, index) => (days[index + 1] ?? first) >= first && (days[index - 1] ?? last) <= last);

/** Those of some UTC days and of the nearest days with any, oldest first. There is one poll at a time, so one that was left running before the last is abandoned. */
export function pollsAround(ledger: Ledger | undefined, first: string, last: string): Poll[] {
  if (!ledger) return [];
  const days = daysAround(ledger.partsOf(POLLS), first, last);
  return [
    ...new Map([...inOneList(ledger), ...days.flatMap((day) => [...ledger.list<Poll>(`${POLLS}/${day}`)])]).values(),
  ]
    .map(
      (poll, index, all): Poll =>
        poll.outcome === 'running' && index < all.length - 1 ? { ...poll, outcome: 'abandoned' } : poll,
    )
    .sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}
