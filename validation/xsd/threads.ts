import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type ExitStatus, Failure } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import type { PieceError } from './piece-errors.js';
import type { Piece } from './pieces.js';
import type { SchemaFiles } from './specialise.js';

export interface CheckRequest {
  entry: string;
  /** A specialised schema, which then stands for the entry until another comes. */
  files: SchemaFiles | null;
  piece: Piece;
}

export type CheckReply = { errors: PieceError[] } | { failure: { status: ExitStatus; message: string } };

/** Another thread costs a start and a compile, so it comes only when each has this many characters waiting. */
const BACKLOG = 4 * 2 ** 20;

class Thread {
  backlog = 0;
  private readonly worker = new Worker(packagePath('dist/validation/xsd/worker.js'), { execArgv: [] });
  private readonly waiting: { resolve(errors: PieceError[]): void; reject(error: unknown): void }[] = [];
  private readonly compiled = new Map<string, SchemaFiles | null>();
  private crash?: unknown;

  constructor() {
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

  check({ entry, files, piece }: CheckRequest): Promise<PieceError[]> {
    if (this.crash) return Promise.reject(this.crash);
    const { length } = piece.text;
    this.backlog += length;
    this.worker.postMessage({ entry, files: this.compiled.get(entry) === files ? null : files, piece });
    this.compiled.set(entry, files);
    return new Promise<PieceError[]>((resolve, reject) => this.waiting.push({ resolve, reject })).finally(() => {
      this.backlog -= length;
    });
  }

  async close(): Promise<void> {
    this.fail(new Error('the schema check was stopped'));
    await this.worker.terminate();
  }
}

/** The threads on which libxml2 checks pieces. One core is left to the thread that reads. */
export class Threads {
  private readonly threads: Thread[] = [];

  start(): void {
    if (this.threads.length === 0) this.threads.push(new Thread());
  }

  check(request: CheckRequest): Promise<PieceError[]> {
    this.start();
    let thread = this.threads.reduce((idlest, other) => (other.backlog < idlest.backlog ? other : idlest));
    // A schema that is used as it is takes too long to compile twice.
    if (request.files && thread.backlog > BACKLOG && this.threads.length < availableParallelism() - 1) {
      thread = new Thread();
      this.threads.push(thread);
    }
    return thread.check(request);
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}
