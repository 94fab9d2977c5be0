// A thread that reads batches of a NeTEx delivery, for load-files.ts.
import { workerData } from 'node:worker_threads';
import { membersNamed, openBundle } from '../../../base/files/bundle.js';
import type { Member } from '../../../base/files/member.js';
import { serveTasks } from '../../../base/thread-pool.js';
import { type Batch, type Reading, readBatch } from './read-batch.js';

const reading: Reading = workerData;

/** Node closes the bundle's file when the thread ends. */
let members: Member[] | undefined;

serveTasks(async (batch: Batch, report) => {
  members ??= membersNamed(await openBundle(reading.path), reading.names);
  return readBatch(batch, members, reading, report);
});
