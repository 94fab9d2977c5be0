import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { badInput } from '../failure.js';

/** Has `write` make a file under a hidden name, and puts it in place only when it is whole. */
export async function placeWhole<Result>(
  path: string,
  write: (partial: string) => Promise<Result> | Result,
): Promise<Result> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw badInput(`${path} is a folder. Name a file.`);
  mkdirSync(dirname(path), { recursive: true });
  const partial = join(dirname(path), `.${basename(path)}.${randomUUID()}.partial`);
  try {
    const result = await write(partial);
    renameSync(partial, path);
    return result;
  } finally {
    rmSync(partial, { force: true });
  }
}

export const writeWhole = (path: string, content: string | Uint8Array): Promise<void> =>
  placeWhole(path, (partial) => writeFileSync(partial, content, { flush: true }));
