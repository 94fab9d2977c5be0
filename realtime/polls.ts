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
  errors: string[];
}

export const POLLS = 'polls';

/** Replayed responses can share a time, so each is also known by its digest. */
export const pollKey = (at: string, digest = ''): string => `${at}/${digest}`;

/** Newest first. There is one poll at a time, so one that was left running before the last is abandoned. */
export const lastPolls = (ledger?: Ledger, limit?: number): Poll[] =>
  [...(ledger?.list<Poll>(POLLS) ?? [])]
    .map(([key, poll], index, all): [string, Poll] => [
      key,
      poll.outcome === 'running' && index < all.length - 1 ? { ...poll, outcome: 'abandoned' } : poll,
    ])
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .slice(0, limit)
    .map(([, poll]) => poll);
