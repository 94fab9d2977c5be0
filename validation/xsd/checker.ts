import { Worker } from 'node:worker_threads';
import { type ExitStatus, Failure } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import type { SchemaError } from './libxml.js';
import type { Vocabulary } from './vocabulary.js';

export interface SchemaChoice {
  entry: string;
  /** Where specialised schemas are kept. Without it the schema is used as it is. */
  cache?: string;
}

export interface CheckRequest {
  vocabulary: string[];
  /** Left out to compile the schema ahead of need. */
  bytes?: Uint8Array;
}

export type CheckReply = { errors: SchemaError[] } | { failure: { status: ExitStatus; message: string } };

/** Validates documents against an XSD on a thread of its own, in the order given. */
export class SchemaChecker {
  private readonly worker: Worker;
  private readonly waiting: { resolve(errors: SchemaError[]): void; reject(error: unknown): void }[] = [];
  private crash?: unknown;

  constructor(choice: SchemaChoice) {
    this.worker = new Worker(packagePath('dist/validation/xsd/worker.js'), { workerData: choice, execArgv: [] });
    this.worker.on('message', (reply: CheckReply) => {
      const next = this.waiting.shift();
      if ('errors' in reply) next?.resolve(reply.errors);
      else next?.reject(new Failure(reply.failure.status, reply.failure.message));
    });
    this.worker.on('error', (error) => this.fail(error));
  }

  private fail(error: unknown): void {
    this.crash = error;
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  /** The vocabulary must hold every name that the document uses. */
  check(vocabulary: Vocabulary, bytes?: Uint8Array): Promise<SchemaError[]> {
    const errors = new Promise<SchemaError[]>((resolve, reject) => {
      if (this.crash) return reject(this.crash);
      this.waiting.push({ resolve, reject });
      this.worker.postMessage({ vocabulary: [...vocabulary], bytes } satisfies CheckRequest);
    });
    // The caller may look at the result much later.
    errors.catch(() => {});
    return errors;
  }

  async close(): Promise<void> {
    this.fail(new Error('the schema check was stopped'));
    await this.worker.terminate();
  }
}
