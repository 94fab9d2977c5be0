// Shares the line files of a delivery out between the main thread and some workers, each of which runs worker.ts.
import { type Resources, workersWithin } from '../base/database.js';
import { type Member, sizeOf } from '../base/files/member.js';
import type { CheckerOptions, FileBatch } from './file-checker.js';
import type { SchemaChoice } from './schema-choice.js';

/** All that a worker needs to know. */
export interface WorkerOrder {
  path: string;
  /** The names of the files, in the order of reading. */
  names: string[];
  opening: FileBatch;
  options: CheckerOptions;
  schemas: Pick<SchemaChoice, 'settings' | 'wishes'>;
  /** A folder that the main thread removes. */
  scratchIn?: string;
}

/** A worker waits for libxml2 at the end of each batch, so small files are put together in batches of this size. */
const BATCH_BYTES = 4e6;

/** Another thread must start and warm up, which pays only if each gets this much to read. */
const BYTES_PER_THREAD = 16e6;

/** The batches of the files that come after the opening ones. They do not depend on the number of threads. */
export function lineBatchesOf(members: Member[], opening: FileBatch): FileBatch[] {
  const batches: FileBatch[] = [];
  for (let index = opening.end; index < members.length; index++) {
    const { size } = members[index] as Member;
    const last = batches.at(-1);
    if (last && last.size + size <= BATCH_BYTES) {
      last.end += 1;
      last.size += size;
    } else batches.push({ number: batches.length + 1, first: index, end: index + 1, size });
  }
  return batches;
}

/** How many threads the batches can keep busy. Each must read the opening files too, and none can split a batch. */
export function threadsFor(batches: FileBatch[], opening: FileBatch, resources: Resources = { cores: 1 }): number {
  const total = sizeOf(batches);
  const largest = batches.reduce((most, { size }) => Math.max(most, size), 1);
  const worthwhile = Math.min(
    Math.floor(total / Math.max(BYTES_PER_THREAD, opening.size)),
    Math.round(total / largest),
  );
  return Math.max(1, Math.min(worthwhile, workersWithin(resources)));
}
