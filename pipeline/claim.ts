// A claim lets only one process at a time do one kind of work in a workspace. It is a lock on a file that names its
// holder.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../base/dates.js';
import { EXIT, Failure } from '../base/failure.js';
import { isLocked, tryLock } from '../base/files/lock.js';
import type { Observer } from '../base/progress.js';
import { elapsed } from '../base/wording.js';

/** A kind of work that one process at a time may do in a place. */
export type Work = 'run' | 'watch' | 'backfill';

/** Another process, or other work in this one, has the claim. */
export class Busy extends Failure {
  constructor(
    message: string,
    /** Whether it is known to be alive, and on this machine. */
    readonly isNearby: boolean,
  ) {
    super(EXIT.badInput, message);
    this.reason = 'busy';
  }
}

const lockFile = (folder: string, work: Work): string => join(folder, `${work}.lock`);

/** The holder's name is only for a message, so a full disk must not fail the claim over it. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** The lock files of the claims that this process holds. */
const held = new Set<string>();

/**
 * Whether the holder that a lock file names is alive on this machine. A pod that replaces another may get the same host
 * name and process number, so our own number counts only if this process did take the claim.
 */
function isNearby(path: string, holder = ''): boolean {
  const [, pid, host] = /^process (\d+) on (.*), since/.exec(holder) ?? [];
  if (host !== hostname()) return host === undefined;
  return Number(pid) === process.pid
    ? held.has(resolve(path))
    : ifPossible(() => process.kill(Number(pid), 0)) === true;
}

export const isClaimed = (folder: string, work: Work): boolean => isLocked(lockFile(folder, work));

/**
 * Takes the lock file in `folder`, or throws `Busy` with a message that names `place`. Gives the function that releases
 * the claim. The process's death releases it too.
 */
export function claim(folder: string, work: Work, place: string): () => void {
  mkdirSync(folder, { recursive: true });
  const path = lockFile(folder, work);
  const release = tryLock(path);
  if (!release) {
    const holder = ifPossible(() => readFileSync(path, 'utf8').trim());
    throw new Busy(
      `Another ${work} is using ${place}${holder ? ` (${holder})` : ''}.\nWait for it to end, or use another workspace.`,
      isNearby(path, holder),
    );
  }
  ifPossible(() => writeFileSync(path, `process ${process.pid} on ${hostname()}, since ${new Date().toISOString()}\n`));
  held.add(resolve(path));
  return () => {
    held.delete(resolve(path));
    release();
  };
}

/** A file server keeps the lock of a machine that has died until its lease runs out, which is within this time. */
const LAPSES_WITHIN = 3 * MINUTE;

/** Like `claim`, but a claim from another machine is given time to lapse. */
export async function claimWhenFree(
  folder: string,
  work: Work,
  place: string,
  { observer, signal }: { observer?: Observer; signal?: AbortSignal } = {},
): Promise<() => void> {
  for (let tries = 0, started = Date.now(); ; tries++) {
    try {
      return claim(folder, work, place);
    } catch (error) {
      // A claim that was taken a moment ago may still have the name of its last holder, so it is looked at twice.
      if (!(error instanceof Busy) || error.isNearby || Date.now() - started > LAPSES_WITHIN) throw error;
      if (tries === 1)
        observer?.warn?.(
          `${error.message.split('\n')[0]} Waiting up to ${elapsed(LAPSES_WITHIN)}, since its lock will expire if it has died.`,
        );
    }
    await sleep(250, undefined, { signal });
  }
}
