import { mkdirSync, rmSync, statSync } from 'node:fs';

/** Far longer than any turn takes. One that is older belongs to a process that was killed. */
const ABANDONED_MS = 2000;

/** False where the place cannot be written, and so has no turns to take. */
function enter(path: string): boolean {
  for (;;) {
    try {
      mkdirSync(path);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') return false;
    }
    const since = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - since) > ABANDONED_MS) rmSync(path, { recursive: true, force: true });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  }
}

/** Does a moment's work while no other process does. `path` exists for that long. */
export function inTurn<Result>(path: string, work: () => Result): Result {
  const hasEntered = enter(path);
  try {
    return work();
  } finally {
    if (hasEntered) rmSync(path, { recursive: true, force: true });
  }
}
