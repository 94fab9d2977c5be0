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

/** Every key of the ledger that belongs to the observation log starts with this. */
export const WATCH_KEYS = 'watch/';

export const pollKey = (at: string, name = ''): string => `${WATCH_KEYS}poll/${at}/${name}`;

/** Newest first. */
export const lastPolls = (ledger?: Ledger, limit?: number): Poll[] => ledger?.latest(`${WATCH_KEYS}poll/`, limit) ?? [];
