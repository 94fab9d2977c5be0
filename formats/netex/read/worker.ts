// A thread that reads batches of a NeTEx delivery, for load-files.ts.
import { workerData } from 'node:worker_threads';
import { openBundle } from '../../../base/files/bundle.js';
import type { Bundle } from '../../../base/files/member.js';
import { serveTasks } from '../../../base/thread-pool.js';
import { type Batch, type Reading, readBatch } from './read-batch.js';

const reading: Reading = workerData;

/** Node closes its file when the thread ends. */
let bundle: Bundle | undefined;

serveTasks(async (batch: Batch, report) => {
  bundle ??= await openBundle(reading.path);
  return readBatch(batch, bundle.members, reading, report);
});
