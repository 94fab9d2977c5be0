import { spawnSync } from 'node:child_process';
import { mkdirSync, statfsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { badInput, broken, messageOf } from '../base/failure.js';
import { packagePath } from '../base/package.js';
import { inTurn } from './turnstile.js';

// LMDB maps its files into memory, so a page that is missing or cannot be stored kills the process. Both are looked for first.

const ROOM_BYTES = 256 * 1024;
const READ_ALL =
  "for (const _ of require('lmdb').open({ path: process.argv[1], noSubdir: false, encoding: 'binary', readOnly: true }).getRange());";

const damaged = (folder: string, cause: string): Error =>
  badInput(
    `The ledger in ${folder} is damaged (${cause}).\nDelete that folder and run again: the stores and the delivery are not affected.`,
  );

export function ledgerFailure(folder: string, error: unknown): unknown {
  return /^MDB_/.test(messageOf(error)) || error instanceof SyntaxError
    ? damaged(folder, messageOf(error).slice(0, 100))
    : error;
}

/** A sound file can be short of pages that are free, so a short one is tried in a process that may die. */
function isCutShort(lmdb: RootDatabase, folder: string): boolean {
  const { lastPageNumber, pageSize } = lmdb.getStats() as { lastPageNumber: number; pageSize: number };
  if (statSync(join(folder, 'data.mdb')).size >= (lastPageNumber + 1) * pageSize) return false;
  return spawnSync(process.execPath, ['--eval', READ_ALL, resolve(folder)], { cwd: packagePath() }).status !== 0;
}

/** The last process to close destroys LMDB's mutexes, and one that opens just then is left with the dead ones. */
const alone = <Result>(folder: string, work: () => Result): Result => inTurn(join(folder, 'turn'), work);

export const closeLmdb = (lmdb: RootDatabase, folder: string): Promise<void> => alone(folder, () => lmdb.close());

export function openLmdb(folder: string, readOnly: boolean): RootDatabase {
  if (!readOnly) {
    mkdirSync(folder, { recursive: true });
    const { bfree, bsize, blocks } = statfsSync(folder);
    if (blocks > 0 && bfree * bsize < ROOM_BYTES)
      throw broken(`The disk that holds ${folder} is full.\nFree some space and try again.`);
  }
  let lmdb: RootDatabase;
  try {
    lmdb = alone(folder, () =>
      open({ path: folder, noSubdir: false, encoding: 'json', overlappingSync: false, readOnly }),
    );
  } catch (error) {
    throw ledgerFailure(folder, new Error(`${messageOf(error)}: ${folder}`));
  }
  if (isCutShort(lmdb, folder)) throw damaged(folder, 'it is cut short');
  return lmdb;
}
