import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';

interface Native {
  tryLock(file: number, options?: { shared: boolean }): boolean;
  waitForLockSync(file: number): void;
}

// package.json pins its version, since 1.6.0 crashes Node 20 as it loads.
const native = (): Native => createRequire(import.meta.url)('fs-native-extensions');

/** Whether someone holds the lock. It writes nothing, and never makes a `tryLock` fail. */
export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const file = openSync(path, 'r');
  try {
    return !native().tryLock(file, { shared: true });
  } finally {
    closeSync(file);
  }
}

/**
 * Takes the system's lock on a file, and gives the function that lets it go; or nothing if another holds it,
 * also in this process. The system lets it go when the process dies, and a copy of the file does not have it.
 */
export function tryLock(path: string): (() => void) | undefined {
  const file = openSync(path, 'a');
  let isHeld = false;
  try {
    // `isLocked` takes a shared lock for an instant, which is waited out.
    while (!native().tryLock(file)) {
      if (isLocked(path)) return undefined;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
    isHeld = true;
  } finally {
    if (!isHeld) closeSync(file);
  }
  return () => {
    if (isHeld) closeSync(file);
    isHeld = false;
  };
}

/** Waits for the lock, and holds it for a moment's work. */
export function withLock<Result>(path: string, work: () => Result): Result {
  const file = openSync(path, 'a');
  try {
    native().waitForLockSync(file);
    return work();
  } finally {
    closeSync(file);
  }
}
