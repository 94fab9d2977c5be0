// Puts the XML files of a delivery in batches, for the threads that read them.
import type { Member } from './member.js';

/** Each batch has a cost of its own, so small files are put together up to this size. */
const BATCH_BYTES = 4e6;

/** Another thread must start and warm up, which pays only if each gets this much to read. */
export const BYTES_PER_THREAD = 16e6;

/** Batches of files that follow each other. They do not depend on the number of threads. */
export function batchesOfFiles<File extends Pick<Member, 'size'>>(files: readonly File[]): File[][] {
  const batches: File[][] = [];
  let size = Infinity;
  for (const file of files) {
    size += file.size;
    if (size > BATCH_BYTES) {
      batches.push([]);
      size = file.size;
    }
    batches.at(-1)?.push(file);
  }
  return batches;
}
