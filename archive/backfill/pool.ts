import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { EXIT } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import type { Settings } from '../../settings/definitions.js';
import type { ArchivedDump } from './archive.js';
import type { DumpResult } from './results.js';

export interface Job extends Pick<DumpResult, 'fingerprint' | 'signature'> {
  work: string;
  scratch: string;
  dump: ArchivedDump;
  settings: Settings;
  keepsStores: boolean;
  cores: number;
}

/** A worker that has warmed up is faster, and one that is replaced now and then cannot grow. */
const DUMPS_PER_WORKER = 10;

/** Gives nothing if the worker dies. */
async function ask(worker: ChildProcess, job: Job): Promise<DumpResult | undefined> {
  const settled = new AbortController();
  const { signal } = settled;
  worker.send(job, () => {});
  const [result] = await Promise.race([
    once(worker, 'message', { signal }),
    once(worker, 'exit', { signal }).then(() => []),
  ]).finally(() => settled.abort());
  return result;
}

/** Works through jobs in several processes. One that dies costs only the dump that it had. */
export async function runJobs(
  jobs: readonly Job[],
  processes: number,
  done: (job: Job, result: DumpResult) => void,
): Promise<void> {
  const waiting = [...jobs];
  async function shift(): Promise<void> {
    const worker = fork(packagePath('dist/archive/backfill/worker.js'), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const exited = once(worker, 'exit');
    for (let turn = 0; turn < DUMPS_PER_WORKER && worker.connected; turn++) {
      const job = waiting.shift();
      if (!job) break;
      const message = 'Its process died, perhaps for lack of memory. The next backfill tries it again.';
      done(
        job,
        (await ask(worker, job)) ?? {
          fingerprint: job.fingerprint,
          signature: job.signature,
          files: {},
          failure: { status: EXIT.broken, message },
        },
      );
    }
    if (worker.connected) worker.disconnect();
    await exited;
  }
  async function lane(): Promise<void> {
    while (waiting.length > 0) await shift();
  }
  await Promise.all(Array.from({ length: processes }, lane));
}
