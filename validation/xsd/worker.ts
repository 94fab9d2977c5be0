// A worker thread that checks pieces of files against a schema with libxml2, one request at a time.
// `entry` is the path of a schema's main file, and each has one compiled validator. A request replaces that validator
// if it has `files`, which are a cut-down schema, or `isAsItIs`, which asks for the whole schema from disk.
import { parentPort } from 'node:worker_threads';
import type { XsdValidator } from 'libxml2-wasm';
import { asFailure } from '../../base/failure.js';
import { compileFiles, compileFromDisk } from './libxml.js';
import { errorsIn } from './piece-errors.js';
import type { CheckReply, CheckRequest } from './threads.js';

const validators = new Map<string, XsdValidator>();

async function answer({ entry, files, isAsItIs, piece }: CheckRequest): Promise<CheckReply> {
  try {
    if (files || isAsItIs) {
      validators.get(entry)?.dispose();
      validators.delete(entry);
    }
    if (!validators.has(entry)) validators.set(entry, files ? compileFiles(files) : compileFromDisk(entry));
    return { errors: await errorsIn(validators.get(entry) as XsdValidator, piece) };
  } catch (error) {
    const { status, message } = asFailure(error);
    return { failure: { status, message } };
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request: CheckRequest) => {
  queue = queue.then(async () => parentPort?.postMessage(await answer(request)));
});
