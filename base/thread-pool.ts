// Shares tasks out between this thread and some worker threads. The outcome is that of doing them one after another:
// the results come in the order of the tasks, and of several failures the first in that order is thrown.
import { parentPort, Worker } from 'node:worker_threads';
import { broken, type ExitStatus, Failure, messageOf } from './failure.js';

/** Tells the main thread how a task is going. A task must call it often, since it throws to stop the task. */
export type Report<Note = number> = (note: Note) => void;

/** A task, its notes and its result are copied between threads, so all must be plain data. */
export type Perform<Task, Result, Note = number> = (task: Task, report: Report<Note>) => Promise<Result>;

export interface Job<Task, Result, Note = number> {
  /** Work that this thread does before its first task, while the workers start on theirs. */
  first?(): Promise<void>;
  tasks: readonly Task[];
  /** The large tasks start first, so that the threads end at about the same time. The others start in order. */
  sizeOf(task: Task): number;
  /** Completes "A thread stopped while it was …". */
  describe(task: Task): string;
  /** Does a task on this thread. */
  perform: Perform<Task, Result, Note>;
  /** `script` is the path of a module that calls `serveTasks`, and `data` is its `workerData`. */
  worker: { script: string; data?: unknown };
  /** Is given the notes of all threads. If it throws, the job stops with that error. */
  report: Report<Note>;
  /** Answers a worker's `askMainThread`. If it fails, so does that worker's task. */
  answer?(question: never): Promise<unknown>;
}

type FromWorker<Result, Note> =
  | { note: Note }
  | { question: unknown; number: number }
  | { result: Result }
  | { failure: { status: ExitStatus; message: string } }
  | { error: unknown };

type ToWorker<Task> = { task: Task } | { answer: unknown; number: number };

const send = (message: FromWorker<unknown, unknown>): void => parentPort?.postMessage(message);

/** By the number of each open question of this worker, the function that takes its answer. */
const asked = new Map<number, (answer: never) => void>();
let questions = 0;

/** A worker calls it during a task, and must await the answer before the task ends. */
export const askMainThread = <Answer>(question: unknown): Promise<Answer> =>
  new Promise((resolve) => {
    asked.set(++questions, resolve);
    send({ question, number: questions });
  });

/** Makes a worker thread do each task that it is sent. */
export function serveTasks<Task, Result, Note = number>(perform: Perform<Task, Result, Note>): void {
  parentPort?.on('message', async (message: ToWorker<Task>) => {
    if ('answer' in message) {
      asked.get(message.number)?.(message.answer as never);
      asked.delete(message.number);
      return;
    }
    try {
      send({ result: await perform(message.task, (note) => send({ note })) });
    } catch (error) {
      // A copy of an error loses its class.
      send(error instanceof Failure ? { failure: { status: error.status, message: error.message } } : { error });
    }
  });
}

class TaskThread<Task, Result, Note> {
  private readonly worker: Worker;
  private current?: { task: Task; report: Report<Note>; resolve(result: Result): void; reject(error: unknown): void };

  constructor(private readonly job: Job<Task, Result, Note>) {
    this.worker = new Worker(job.worker.script, { workerData: job.worker.data, execArgv: [] });
    this.worker.on('message', (message: FromWorker<Result, Note>) => this.receive(message));
    this.worker.on('error', (error) => this.died(messageOf(error)));
    this.worker.on('exit', (code) => this.died(`it ended with the code ${code}`));
  }

  private post(message: ToWorker<Task>): void {
    this.worker.postMessage(message);
  }

  private async receive(message: FromWorker<Result, Note>): Promise<void> {
    const { current } = this;
    if (!current) return;
    try {
      if ('note' in message) current.report(message.note);
      else if ('question' in message)
        this.post({ answer: await this.job.answer?.(message.question as never), number: message.number });
      else if ('result' in message) current.resolve(message.result);
      else throw 'failure' in message ? new Failure(message.failure.status, message.failure.message) : message.error;
    } catch (error) {
      current.reject(error);
    }
  }

  private died(cause: string): void {
    const { current } = this;
    current?.reject(
      broken(
        `A thread stopped while it was ${this.job.describe(current.task)} (${cause}).\n` +
          'Try again. If memory is short, use fewer threads, as in --set cores=1.',
      ),
    );
  }

  /** Call it for the next task before the event loop has another turn, or the thread's death could be missed. */
  readonly perform: Perform<Task, Result, Note> = (task, report) =>
    new Promise((resolve, reject) => {
      this.current = { task, report, resolve, reject };
      this.post({ task });
    });

  async close(): Promise<void> {
    this.current = undefined;
    await this.worker.terminate();
  }
}

/** A failure at this place is before that of any task, and so stops them all. */
const BEFORE_ALL = -1;

/** A task is large if it is more than this part of one thread's work. */
const LARGE_SHARE = 1 / 3;

class JobRun<Task, Result, Note> {
  readonly results: Result[] = [];
  failed?: { index: number; error: unknown };
  private readonly waiting: [index: number, task: Task][];

  constructor(
    private readonly job: Job<Task, Result, Note>,
    workers: number,
  ) {
    this.waiting = [...job.tasks.entries()];
    const share = job.tasks.reduce((total, task) => total + job.sizeOf(task), 0) / (workers + 1);
    const rank = (task: Task): number => Math.max(job.sizeOf(task), LARGE_SHARE * share);
    // A thread that is alone keeps to the order, and so meets the first failure soonest.
    if (workers > 0) this.waiting.sort(([, a], [, b]) => rank(b) - rank(a));
  }

  /** A task after one that has failed cannot change the outcome. */
  private isNeeded(index: number): boolean {
    return this.failed === undefined || index < this.failed.index;
  }

  private fail(index: number, error: unknown): void {
    if (this.isNeeded(index)) this.failed = { index, error };
  }

  private report(index: number, note: Note): void {
    try {
      this.job.report(note);
    } catch (error) {
      this.fail(BEFORE_ALL, error);
    }
    if (!this.isNeeded(index)) throw this.failed?.error;
  }

  /** Does tasks until none is left, or one fails. */
  private async work(perform: Perform<Task, Result, Note>): Promise<void> {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const [index, task] = next;
      try {
        if (this.isNeeded(index)) this.results[index] = await perform(task, (note) => this.report(index, note));
      } catch (error) {
        this.fail(index, error);
        return;
      }
    }
  }

  async workHere(): Promise<void> {
    if (this.job.first) await this.job.first().catch((error: unknown) => this.fail(BEFORE_ALL, error));
    while (this.waiting.length > 0) await this.work(this.job.perform);
  }

  /** A thread whose task has failed may be dead, or still at that task, so it gets no other. */
  async workOnThread(): Promise<void> {
    try {
      const thread = new TaskThread(this.job);
      await this.work(thread.perform);
      await thread.close();
    } catch (error) {
      this.fail(BEFORE_ALL, error);
    }
  }
}

/** Does a job on this many threads, of which one is this thread. All others have ended when it returns or throws. */
export async function runJob<Task, Result, Note = number>(
  job: Job<Task, Result, Note>,
  threads: number,
): Promise<Result[]> {
  const workers = Math.max(0, Math.min(threads, job.tasks.length) - 1);
  const run = new JobRun(job, workers);
  await Promise.all([run.workHere(), ...Array.from({ length: workers }, () => run.workOnThread())]);
  if (run.failed) throw run.failed.error;
  return run.results;
}
