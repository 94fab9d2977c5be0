import { withoutSecrets } from './secrets/registry.js';

/** A report from work that takes long. A stage is one of the pipeline's, or a step such as `fetch` or `compare`. */
export type Progress =
  | { type: 'started'; stage: string }
  | { type: 'working'; stage: string; message: string }
  | { type: 'finished'; stage: string; milliseconds: number }
  | { type: 'warning'; message: string };

/** The functions through which the working code makes those reports. */
export interface Observer {
  started?(stage: string): void;
  progress?(text: string): void;
  finished?(stage: string, milliseconds: number): void;
  /** Something is amiss, and the work goes on. */
  warn?(text: string): void;
}

/**
 * Makes an observer that passes its reports on to the user's `onProgress`. Once the signal is aborted, the next report
 * throws, and that is what stops work outside DuckDB.
 */
export function observerOf(onProgress?: (progress: Progress) => void, signal?: AbortSignal): Required<Observer> {
  let current = '';
  return {
    started(stage: string): void {
      current = stage;
      onProgress?.({ type: 'started', stage });
      signal?.throwIfAborted();
    },
    progress(message: string): void {
      onProgress?.({ type: 'working', stage: current, message: withoutSecrets(message) });
      signal?.throwIfAborted();
    },
    finished: (stage, milliseconds) => onProgress?.({ type: 'finished', stage, milliseconds }),
    warn: (message) => onProgress?.({ type: 'warning', message: withoutSecrets(message) }),
  };
}

/** Does `work`, and reports its start and its end under a stage's name. */
export async function asStage<Result>(
  observer: Observer | undefined,
  stage: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const started = performance.now();
  observer?.started?.(stage);
  const result = await work();
  observer?.finished?.(stage, Math.round(performance.now() - started));
  return result;
}
