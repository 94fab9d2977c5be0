// The worker threads on which libxml2 checks the pieces of files.
import { Worker } from 'node:worker_threads';
import { digestText } from '../../base/digest.js';
import { type ExitStatus, Failure } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import type { PieceError } from './piece-errors.js';
import type { Piece, PiecePlace } from './pieces.js';
import type { SchemaFiles } from './specialise.js';

export interface CheckRequest {
  /** The path of the schema's main file. */
  entry: string;
  /** The schema cut down to the names that occur. A thread uses it in place of `entry` until it is sent another. */
  files: SchemaFiles | null;
  /** Set when the entry is to be compiled as it is, in place of any that stood for it. */
  isAsItIs?: boolean;
  /** Set if `files` have the root's key constraints. A thread keeps such a schema beside the one without them. */
  withKeys?: boolean;
  /** Set to take libxml2's word even where it departs from XML Schema. */
  isLibxml2Alone?: boolean;
  piece: Piece;
}

/** A request as a thread gets it. The text is in UTF-8, as libxml2 needs it. */
export type CheckMessage = Omit<CheckRequest, 'piece'> & { piece: PiecePlace; bytes: Uint8Array };

export type CheckReply = { errors: PieceError[] } | { failure: { status: ExitStatus; message: string } };

/** Another thread costs a start and a compile, so it comes only when each has this many characters waiting. */
const BACKLOG = 4 * 2 ** 20;

/** A thread that has warmed up waits this long for another delivery, unless a large one has made it grow. */
const SPARE = { milliseconds: 10_000, characters: 64 * 2 ** 20 };

let spare: { thread: Thread; timer: NodeJS.Timeout } | undefined;

class Thread {
  backlog = 0;
  private checked = 0;
  private readonly worker = new Worker(packagePath('dist/validation/xsd/worker.js'), { execArgv: [] });
  private readonly waiting: { resolve(errors: PieceError[]): void; reject(error: unknown): void }[] = [];
  private readonly compiled = new Map<string, { files: SchemaFiles | null; digest: string }>();
  private crash?: unknown;
  private hasFailed = false;

  constructor() {
    this.worker.on('message', (reply: CheckReply) => {
      const next = this.waiting.shift();
      if ('errors' in reply) next?.resolve(reply.errors);
      else {
        this.hasFailed = true;
        next?.reject(new Failure(reply.failure.status, reply.failure.message));
      }
    });
    this.worker.on('error', (error) => this.fail(error));
    this.worker.on('exit', () => this.fail(this.crash ?? new Error('the thread of the schema check ended early')));
  }

  private fail(error: unknown): void {
    this.crash = error;
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  check(request: CheckRequest): Promise<PieceError[]> {
    const { entry, files, withKeys = false, piece } = request;
    const slot = `${withKeys} ${entry}`;
    if (this.crash) return Promise.reject(this.crash);
    const { text, ...placed } = piece;
    const { length } = text;
    this.backlog += length;
    this.checked += length;
    const last = this.compiled.get(slot);
    const digest = last?.files === files ? last.digest : digestText(JSON.stringify(files));
    const bytes = new TextEncoder().encode(text);
    const message: CheckMessage = {
      ...request,
      files: digest === last?.digest ? null : files,
      isAsItIs: files === null && digest !== last?.digest,
      piece: placed,
      bytes,
    };
    // The bytes are copied. Once any buffer has been transferred, V8 checks for that at each use of a typed array.
    this.worker.postMessage(message);
    this.compiled.set(slot, { files, digest });
    return new Promise<PieceError[]>((resolve, reject) => this.waiting.push({ resolve, reject })).finally(() => {
      this.backlog -= length;
    });
  }

  static take(): Thread {
    const { thread = new Thread(), timer } = spare ?? {};
    clearTimeout(timer);
    spare = undefined;
    thread.worker.ref();
    thread.checked = 0;
    return thread;
  }

  /**
   * Keeps the thread as the spare for the next delivery, or closes it. One that has compiled a schema straight from
   * disk is not kept, since those files may change.
   */
  async release(): Promise<void> {
    const isFit =
      this.waiting.length === 0 &&
      this.checked < SPARE.characters &&
      [...this.compiled.values()].every(({ files }) => files);
    if (spare || this.crash || this.hasFailed || !isFit) return this.close();
    this.worker.unref();
    spare = { thread: this, timer: setTimeout(() => void Thread.take().close(), SPARE.milliseconds).unref() };
  }

  private async close(): Promise<void> {
    this.fail(new Error('the schema check was stopped'));
    await this.worker.terminate();
  }
}

/** The threads on which libxml2 checks pieces. One core is left to the thread that reads. */
export class Threads {
  private readonly threads: Thread[] = [];
  private isClosed = false;

  constructor(private readonly cores: number) {}

  start(): void {
    if (this.isClosed) throw new Error('the schema check was stopped');
    if (this.threads.length === 0) this.threads.push(Thread.take());
  }

  check(request: CheckRequest): Promise<PieceError[]> {
    this.start();
    let thread = this.threads.reduce((idlest, other) => (other.backlog < idlest.backlog ? other : idlest));
    // A schema that is used as it is takes too long to compile twice.
    if (request.files && thread.backlog > BACKLOG && this.threads.length < this.cores - 1) {
      thread = new Thread();
      this.threads.push(thread);
    }
    return thread.check(request);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.threads.splice(0).map((thread) => thread.release()));
  }
}
