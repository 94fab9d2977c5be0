// A worker thread that checks pieces of files against a schema with libxml2, one request at a time.
// `entry` is the path of a schema's main file, and each has a compiled validator, and another `withKeys`. A request
// replaces its validator if it has `files`, which are a cut-down schema, or `isAsItIs`, which asks for the whole schema
// from disk.
import { parentPort } from 'node:worker_threads';
import type { XsdValidator } from 'libxml2-wasm';
import { asFailure } from '../../base/failure.js';
import { compileFiles, compileFromDisk } from './libxml.js';
import { errorsIn } from './piece-errors.js';
import type { CheckMessage, CheckReply } from './threads.js';

const validators = new Map<string, XsdValidator>();

async function answer(request: CheckMessage): Promise<CheckReply> {
  const { entry, files, isAsItIs, withKeys = false, isLibxml2Alone, piece, bytes } = request;
  const slot = `${withKeys} ${entry}`;
  try {
    if (files || isAsItIs) {
      validators.get(slot)?.dispose();
      validators.delete(slot);
    }
    if (!validators.has(slot)) validators.set(slot, files ? compileFiles(files) : compileFromDisk(entry));
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return { errors: await errorsIn(validators.get(slot) as XsdValidator, piece, xml, isLibxml2Alone) };
  } catch (error) {
    const { status, message } = asFailure(error);
    return { failure: { status, message } };
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request: CheckMessage) => {
  queue = queue.then(async () => parentPort?.postMessage(await answer(request)));
});
