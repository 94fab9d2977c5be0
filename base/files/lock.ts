// The operating system's own locks on files. The system lets go of one when its process dies, and a copy of the file
// does not have it.
import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The native part of fs-native-extensions. A length of 0 locks everything from the offset on. */
interface Addon {
  tryLock(file: number, offset: number, length: number, isExclusive: boolean): void;
  waitForLockSync(file: number, offset: number, length: number, isExclusive: boolean): void;
}

/**
 * On Alpine the package's own loader asks for a musl build, which the package does not have. Its Linux build needs
 * nothing that musl lacks, so the build is loaded by its path. package.json pins the version that this is true of.
 */
function addon(): Addon {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve('fs-native-extensions'));
  return require(join(folder, 'prebuilds', `${process.platform}-${process.arch}`, 'fs-native-extensions.node'));
}

/**
 * Windows lets nobody else read or write the bytes that are locked, so there the lock is on one byte far past any text
 * in the file. macOS can only lock a whole file.
 */
const lockedBytes = (): [offset: number, length: number] => (process.platform === 'win32' ? [2 ** 30, 1] : [0, 0]);

/** Windows refuses to lock a file that was opened for appending only. */
const openToLock = (path: string): number => openSync(path, 'a+');

function takeIfFree(file: number, kind: 'shared' | 'exclusive'): boolean {
  try {
    addon().tryLock(file, ...lockedBytes(), kind === 'exclusive');
    return true;
  } catch (error) {
    // Windows says EBUSY where the other systems say EAGAIN.
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EAGAIN' || code === 'EBUSY') return false;
    throw error;
  }
}

/** Whether someone holds the lock. It writes nothing, and never makes a `tryLock` fail. */
export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const file = openSync(path, 'r');
  try {
    return !takeIfFree(file, 'shared');
  } finally {
    closeSync(file);
  }
}

const sleepOneMillisecond = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);

/**
 * Takes the lock, and gives the function that lets it go. It gives nothing if the lock is held, even by this process.
 */
export function tryLock(path: string): (() => void) | undefined {
  const file = openToLock(path);
  let isHeld = false;
  try {
    // The attempt also fails in the instant that someone's `isLocked` has a shared lock, and is then made again.
    while (!takeIfFree(file, 'exclusive')) {
      if (isLocked(path)) return undefined;
      sleepOneMillisecond();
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
  const file = openToLock(path);
  try {
    addon().waitForLockSync(file, ...lockedBytes(), true);
    return work();
  } finally {
    closeSync(file);
  }
}
