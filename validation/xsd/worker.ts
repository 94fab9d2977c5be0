import { parentPort, workerData } from 'node:worker_threads';
import type { XsdValidator } from 'libxml2-wasm';
import { asFailure } from '../../base/failure.js';
import type { CheckReply, CheckRequest, SchemaChoice } from './checker.js';
import { compileFiles, compileFromDisk, schemaErrors } from './libxml.js';
import { SpecialisedSchemas } from './specialised-schemas.js';

const { entry, cache } = workerData as SchemaChoice;
const schemas = cache === undefined ? undefined : new SpecialisedSchemas(entry, cache);
let whole: XsdValidator | undefined;
let special: { words: string; validator: XsdValidator } | undefined;

async function validatorFor(vocabulary: string[]): Promise<XsdValidator> {
  const words = vocabulary.join();
  if (special?.words === words) return special.validator;
  const files = whole ? undefined : await schemas?.for(new Set(vocabulary));
  if (!files) {
    whole ??= compileFromDisk(entry);
    return whole;
  }
  special?.validator.dispose();
  special = undefined;
  special = { words, validator: compileFiles(files) };
  return special.validator;
}

async function answer({ vocabulary, bytes }: CheckRequest): Promise<CheckReply> {
  try {
    const validator = await validatorFor(vocabulary);
    return { errors: bytes ? schemaErrors(validator, bytes) : [] };
  } catch (error) {
    const { status, message } = asFailure(error);
    return { failure: { status, message } };
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request: CheckRequest) => {
  queue = queue.then(async () => parentPort?.postMessage(await answer(request)));
});
