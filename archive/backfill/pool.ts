// Shares a backfill's dumps out among worker processes, each of which runs worker.ts.
import pTimeout from 'p-timeout';
import workerpool from 'workerpool';
import { EXIT, messageOf } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import { V8_FLAGS } from '../../base/v8-flags.js';
import type { GivenSettings } from '../../settings/load.js';
import type { ArchivedDump } from './archive.js';
import type { DumpResult } from './results.js';

/** All that a worker needs to process one dump. */
export interface Task extends Pick<DumpResult, 'fingerprint' | 'signature'> {
  /** The backfill's workspace. */
  work: string;
  /** A folder for this task alone, which is removed afterwards. */
  scratch: string;
  dump: ArchivedDump;
  /** Its setting `cores` is one worker's share of the backfill's. */
  given: GivenSettings;
  /** Whether to keep the dump's databases beside its delivery, as `--keep-stores` asks. */
  keepsStores: boolean;
  /** A digest of all that the dump's part of the history is made from. */
  historyDigest: string;
  /** Whether the history already has the dump, made from just that. */
  isInHistory: boolean;
  /** The time of the dump that the history has under this name, if that may be another dump and must then be kept. */
  storedTime?: string;
  /** The name that the same dump had when it was last done. */
  renamedFrom?: string;
}

type Done = (task: Task, result: DumpResult) => void;

/** A worker is used for many dumps, since it is faster once warm. It is then replaced, so its memory cannot grow. */
const DUMPS_PER_WORKER = 50;

/**
 * These tune V8's garbage collector: a dump's objects are short-lived, and no core is free to collect them. By default
 * the heap may grow by 300% between two full collections, and a little less lowers a worker's peak.
 */
const ENGINE_FLAGS = [
  '--min-semi-space-size=16',
  '--max-semi-space-size=16',
  '--single-threaded-gc',
  '--heap-growing-percent=230',
];

/** glibc keeps freed memory in a pool for each thread, which adds a fifth to a worker's size. */
const ENVIRONMENT = { MALLOC_ARENA_MAX: '1' };

function brokenOff({ fingerprint, signature }: Task, error: unknown): DumpResult {
  const cause =
    error instanceof workerpool.TerminateError ? 'died, perhaps for lack of memory' : `failed (${messageOf(error)})`;
  const message = `Its process ${cause}. The next backfill tries it again.`;
  return { fingerprint, signature, files: {}, failure: { status: EXIT.broken, message } };
}

/** Has one process take tasks from `waiting`, one at a time: workerpool's own queue stalls when a process dies. */
async function useWorker(waiting: Task[], done: Done, signal: AbortSignal): Promise<void> {
  const pool = workerpool.pool(packagePath('dist/archive/backfill/worker.js'), {
    workerType: 'process',
    forkOpts: { execArgv: [...ENGINE_FLAGS, ...V8_FLAGS], env: { ...ENVIRONMENT, ...process.env } },
  });
  try {
    for (let count = 0; count < DUMPS_PER_WORKER && waiting.length > 0; count++) {
      signal.throwIfAborted();
      const task = waiting.shift() as Task;
      const result = Promise.resolve(pool.exec('runTask', [task])).catch((error: unknown) => brokenOff(task, error));
      // There is no time limit. pTimeout only ends the wait when the signal comes.
      done(task, await pTimeout(result, { milliseconds: Number.POSITIVE_INFINITY, signal }));
    }
  } finally {
    await pool.terminate(true);
  }
}

/** Works through tasks in several processes. One that dies costs only the dump that it had. */
export async function runTasks(
  tasks: readonly Task[],
  processes: number,
  done: Done,
  signal?: AbortSignal,
): Promise<void> {
  const waiting = [...tasks];
  const working = Array.from({ length: processes }, async () => {
    while (waiting.length > 0) await useWorker(waiting, done, AbortSignal.any(signal ? [signal] : []));
  });
  // A failure is thrown only once every process has ended, since the caller then releases the workspace.
  await Promise.allSettled(working);
  await Promise.all(working);
}
