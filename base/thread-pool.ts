// Shares tasks out between this thread and some worker threads. The outcome is that of doing them one after another:
// the results come in the order of the tasks, and of several failures the first in that order is thrown.
import { parentPort, Worker } from 'node:worker_threads';
import { broken, type ExitStatus, Failure, messageOf } from './failure.js';

/** Says how much more of a task is done, in any unit. A task must call it often, since it throws to stop the task. */
export type Report = (amount: number) => void;

/** A task and its result are copied between threads, so both must be plain data. */
export type Perform<Task, Result> = (task: Task, report: Report) => Promise<Result>;

export interface Job<Task, Result> {
  tasks: readonly Task[];
  /** The largest tasks start first, so that the threads end at about the same time. */
  sizeOf(task: Task): number;
  /** Completes "A thread stopped while it was …". */
  describe(task: Task): string;
  /** Does a task on this thread. */
  perform: Perform<Task, Result>;
  /** `script` is the path of a module that calls `serveTasks`, and `data` is its `workerData`. */
  worker: { script: string; data?: unknown };
  /** Is given the reports of all threads. If it throws, the job stops with that error. */
  report: Report;
}

type Message<Result> =
  { amount: number } | { result: Result } | { failure: { status: ExitStatus; message: string } } | { error: unknown };

/** Makes a worker thread do each task that it is sent. */
export function serveTasks<Task, Result>(perform: Perform<Task, Result>): void {
  const send = (message: Message<Result>): void => parentPort?.postMessage(message);
  parentPort?.on('message', async (task: Task) => {
    try {
      send({ result: await perform(task, (amount) => send({ amount })) });
    } catch (error) {
      // A copy of an error loses its class.
      send(error instanceof Failure ? { failure: { status: error.status, message: error.message } } : { error });
    }
  });
}

class TaskThread<Task, Result> {
  private readonly worker: Worker;
  private current?: { task: Task; report: Report; resolve(result: Result): void; reject(error: unknown): void };

  constructor(private readonly job: Job<Task, Result>) {
    this.worker = new Worker(job.worker.script, { workerData: job.worker.data, execArgv: [] });
    this.worker.on('message', (message: Message<Result>) => this.receive(message));
    this.worker.on('error', (error) => this.died(messageOf(error)));
    this.worker.on('exit', (code) => this.died(`it ended with the code ${code}`));
  }

  private receive(message: Message<Result>): void {
    const { current } = this;
    try {
      if ('amount' in message) current?.report(message.amount);
      else if ('result' in message) current?.resolve(message.result);
      else throw 'failure' in message ? new Failure(message.failure.status, message.failure.message) : message.error;
    } catch (error) {
      current?.reject(error);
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
  readonly perform: Perform<Task, Result> = (task, report) =>
    new Promise((resolve, reject) => {
      this.current = { task, report, resolve, reject };
      this.worker.postMessage(task);
    });

  async close(): Promise<void> {
    this.current = undefined;
    await this.worker.terminate();
  }
}

/** A failure at this place is before that of any task, and so stops them all. */
const BEFORE_ALL = -1;

class JobRun<Task, Result> {
  readonly results: Result[] = [];
  failed?: { index: number; error: unknown };
  private readonly waiting: [index: number, task: Task][];

  constructor(
    private readonly job: Job<Task, Result>,
    workers: number,
  ) {
    this.waiting = [...job.tasks.entries()];
    // A thread that is alone keeps to the order, and so meets the first failure soonest.
    if (workers > 0) this.waiting.sort(([, a], [, b]) => job.sizeOf(b) - job.sizeOf(a));
  }

  /** A task after one that has failed cannot change the outcome. */
  private isNeeded(index: number): boolean {
    return this.failed === undefined || index < this.failed.index;
  }

  private fail(index: number, error: unknown): void {
    if (this.isNeeded(index)) this.failed = { index, error };
  }

  private report(index: number, amount: number): void {
    try {
      this.job.report(amount);
    } catch (error) {
      this.fail(BEFORE_ALL, error);
    }
    if (!this.isNeeded(index)) throw this.failed?.error;
  }

  /** Does tasks until none is left, or one fails. */
  private async work(perform: Perform<Task, Result>): Promise<void> {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const [index, task] = next;
      try {
        if (this.isNeeded(index)) this.results[index] = await perform(task, (amount) => this.report(index, amount));
      } catch (error) {
        this.fail(index, error);
        return;
      }
    }
  }

  async workHere(): Promise<void> {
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
export async function runJob<Task, Result>(job: Job<Task, Result>, threads: number): Promise<Result[]> {
  const workers = Math.min(threads, job.tasks.length) - 1;
  const run = new JobRun(job, workers);
  await Promise.all([run.workHere(), ...Array.from({ length: workers }, () => run.workOnThread())]);
  if (run.failed) throw run.failed.error;
  return run.results;
}
