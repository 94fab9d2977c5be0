// A thread that checks batches of line files, for validation.ts.
import { workerData } from 'node:worker_threads';
import { membersNamed, openBundle } from '../base/files/bundle.js';
import { SpillFile } from '../base/files/spill-file.js';
import { askMainThread, serveTasks } from '../base/thread-pool.js';
import { type FileBatch, FileChecker, type Note } from './file-checker.js';
import type { WorkerOrder } from './line-batches.js';
import { SchemaChoice } from './schema-choice.js';

const order: WorkerOrder = workerData;

/** Node closes the bundle's file and the spill file when the thread ends. */
async function start(tell: (note: Note) => void): Promise<FileChecker> {
  const bundle = await openBundle(order.path);
  const checker = new FileChecker(order.options, {
    members: membersNamed(bundle, order.names),
    schemas: new SchemaChoice(order.schemas.settings, order.schemas.wishes),
    spillFile: new SpillFile(order.scratchIn),
    tell,
    checkPiece: askMainThread,
  });
  await checker.learnOpening(order.opening);
  return checker;
}

let checker: FileChecker | undefined;

serveTasks<FileBatch, void, Note>(async (batch, tell) => {
  checker ??= await start(tell);
  await checker.checkLines(batch);
  await checker.catchUp();
});
