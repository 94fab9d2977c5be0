import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT, Failure } from '../base/failure.js';
import { isLocked, tryLock } from '../base/files/lock.js';

/** A kind of work that one process at a time may do in a place. */
export type Work = 'run' | 'watch' | 'backfill';

/** Another process, or another call in this one, has the claim. */
export class Busy extends Failure {
  constructor(message: string) {
    super(EXIT.badInput, message);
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

export const isClaimed = (folder: string, work: Work): boolean => isLocked(lockFile(folder, work));

/** Claims `place` with a lock file in `folder`, and gives the function that releases it. So does the process's death. */
export function claim(folder: string, work: Work, place: string): () => void {
  mkdirSync(folder, { recursive: true });
  const path = lockFile(folder, work);
  const release = tryLock(path);
  if (!release) {
    const holder = ifPossible(() => readFileSync(path, 'utf8').trim());
    throw new Busy(
      `Another ${work} is using ${place}${holder ? ` (${holder})` : ''}.\nWait for it to end, or use another workspace.`,
    );
  }
  ifPossible(() => writeFileSync(path, `process ${process.pid}, since ${new Date().toISOString()}\n`));
  return release;
}
