import pRetry from 'p-retry';
import { HOUR } from './dates.js';
import { messageOf } from './failure.js';
import { elapsed } from './wording.js';

/** An error after which trying again would not help. */
export class Hopeless extends Error {}

export interface RetryOptions {
  /** How many more times to try after the first. */
  times: number;
  /** The first wait, in milliseconds. Each later one is `factor` times the last. */
  delay: number;
  factor: number;
}

/** How a caller follows and stops work that may be tried again. */
export interface RetryControls {
  warn?(text: string): void;
  signal?: AbortSignal;
}

/** Tries `work` again after each failure. Once the signal is aborted, it rejects with the signal's reason. */
export const withRetries = <Result>(
  what: string,
  work: () => Promise<Result>,
  { times, delay, factor }: RetryOptions,
  { warn, signal }: RetryControls = {},
): Promise<Result> =>
  pRetry(work, {
    retries: times,
    minTimeout: delay,
    maxTimeout: HOUR,
    factor,
    // Each retry gets a copy of the signal, since Node warns when one signal has more than ten listeners.
    signal: signal && AbortSignal.any([signal]),
    onFailedAttempt: () => signal?.throwIfAborted(),
    shouldRetry({ error, retriesConsumed }): boolean {
      if (error instanceof Hopeless) return false;
      const wait = Math.min(delay * factor ** retriesConsumed, HOUR);
      warn?.(`${what}: ${messageOf(error)}; trying again in ${elapsed(wait)}`);
      return true;
    },
  });
