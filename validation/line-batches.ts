// Shares the line files of a delivery out between the main thread and some workers, each of which runs worker.ts.

import { BYTES_PER_THREAD, batchesOfFiles } from '../base/files/batches.js';
import { type Member, sizeOf } from '../base/files/member.js';
import { type Resources, workersWithin } from '../base/resources.js';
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

/** The batches of the files that come after the opening ones. */
export function lineBatchesOf(members: Member[], opening: FileBatch): FileBatch[] {
  let end = opening.end;
  return batchesOfFiles(members.slice(opening.end)).map((batch, before) => {
    const first = end;
    end += batch.length;
    return { number: before + 1, first, end, size: sizeOf(batch) };
  });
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
