// In a container without an init program, rutefly is process 1. Linux does not end that process on a signal for which
// it has no handler, so a pod would go on working until it was killed at the end of its grace period.
import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';

const exiting = new AbortController();
// Each open database connection listens to it.
setMaxListeners(0, exiting.signal);

/** Stops DuckDB's running queries, which Node would otherwise wait for as it exits. */
export const EXITING: AbortSignal = exiting.signal;

/** Makes SIGTERM and SIGINT end the process, with the status that a shell gives for them. */
export function exitOnSignals(): void {
  for (const signal of ['SIGTERM', 'SIGINT'] as const) {
    process.on(signal, () => {
      // `serve` and `watch` have handlers of their own, which finish the work in hand first.
      if (process.listenerCount(signal) > 1) return;
      exiting.abort();
      process.exit(128 + constants.signals[signal]);
    });
  }
}
