import { createHash, type Hash } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unreadable } from './failure.js';

const buffer = Buffer.allocUnsafe(1 << 18);

function addFile(hash: Hash, path: string): void {
  try {
    const file = openSync(path, 'r');
    try {
      for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
        hash.update(buffer.subarray(0, size));
      }
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

const finish = (hash: Hash): string => hash.digest('hex').slice(0, 32);

export const digestText = (text: string): string => finish(createHash('sha256').update(text));

export function digestFile(path: string): string {
  const hash = createHash('sha256');
  addFile(hash, path);
  return finish(hash);
}

/** A digest of the names and contents of some files in a folder, wherever that folder is. */
export function digestFiles(folder: string, names: readonly string[]): string {
  const hash = createHash('sha256');
  for (const name of names) addFile(hash.update(`\0${name}\0`), join(folder, name));
  return finish(hash);
}

/** A file that changed less than this long ago could change again and keep its time. */
const SETTLED_MS = 3000;

/** The last digest of each folder, with the names, sizes and times that its files had. */
const folderDigests = new Map<string, { stamp: string; digest: string }>();

/** A digest of every file below a folder whose name has this ending. They are read again only if one has changed. */
export function digestFolder(folder: string, ending: string): string {
  const all = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const names = all.filter((name) => name.endsWith(ending)).sort();
  const stats = names.map((name) => statSync(join(folder, name), { throwIfNoEntry: false }));
  const stamp = stats.map((each, index) => `${names[index]} ${each?.ino} ${each?.size} ${each?.ctimeMs}`).join();
  const known = folderDigests.get(folder);
  if (known?.stamp === stamp) return known.digest;
  const isSettled = stats.every((each) => each && each.ctimeMs < Date.now() - SETTLED_MS);
  const digest = digestFiles(folder, names);
  if (isSettled) folderDigests.set(folder, { stamp, digest });
  return digest;
}
