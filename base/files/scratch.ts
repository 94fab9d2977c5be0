import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { MINUTE } from '../dates.js';
import { tryLock } from './lock.js';

const PREFIX = '.rutefly-scratch-';

/** A temporary folder. It is locked while it is in use, so that a later process can tell when its owner has died. */
export interface Scratch {
  folder: string;
  remove(): void;
}

function lock(folder: string): Scratch | undefined {
  const unlock = tryLock(join(folder, 'lock'));
  return (
    unlock && {
      folder,
      remove(): void {
        unlock();
        rmSync(folder, { recursive: true, force: true });
      },
    }
  );
}

/** Removes the folders of killed processes. A new one is spared, since its owner may not have locked it yet. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => each.startsWith(PREFIX))) {
    try {
      if (statSync(join(parent, name)).mtimeMs < Date.now() - MINUTE) lock(join(parent, name))?.remove();
    } catch {
      // It is another user's, or another process has just removed it.
    }
  }
}

function makeIn(parent: string): Scratch {
  removeAbandoned(parent);
  return lock(mkdtempSync(resolve(parent, PREFIX))) as Scratch;
}

/** Makes a scratch folder in `parent` or, where that cannot be written, in the system's temporary folder. */
export function makeScratch(parent = tmpdir()): Scratch {
  try {
    return makeIn(parent);
  } catch {
    return makeIn(tmpdir());
  }
}

/** Frees the space of a folder inside a scratch folder, without a wait. What it leaves goes with the scratch folder. */
export function removeInBackground(folder: string): void {
  rm(folder, { recursive: true, force: true }).catch(() => {});
}
