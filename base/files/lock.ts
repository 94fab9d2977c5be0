import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Native from 'fs-native-extensions';

const native = (): typeof Native => createRequire(import.meta.url)('fs-native-extensions');

/**
 * Takes the system's lock on a file, and gives the function that lets it go; or nothing if another holds it.
 * The system lets it go when the process dies, and a copy of the file does not have it.
 */
export function tryLock(path: string): (() => void) | undefined {
  const file = openSync(path, 'a');
  let isHeld = false;
  try {
    isHeld = native().tryLock(file);
  } finally {
    if (!isHeld) closeSync(file);
  }
  return isHeld ? () => closeSync(file) : undefined;
}
