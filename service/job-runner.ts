import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { broken, messageOf } from '../base/failure.js';
import { packagePath } from '../base/package.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { GivenSettings } from '../settings/load.js';
import { isTrouble } from '../stages/publish/night/record.js';
import type { PublishChoices } from '../stages/publish/verdict.js';
import { type JobEvent, type JobOrder, type JobResult, resultOf } from './jobs.js';
import type { Metrics } from './metrics.js';

/** How long a job may take to stop before it is killed. Kubernetes waits 30 s for the whole service. */
const GRACE_MS = 20_000;

/** Runs jobs one at a time, each in a process of its own (job-process.ts), and logs what they report. */
export class JobRunner {
  private running?: { child: ChildProcess; correlationId: string; result: Promise<JobResult> };

  constructor(
    private readonly workspace: Workspace,
    private readonly given: GivenSettings,
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {}

  /** The correlation id of the job that is running. */
  get runningId(): string | undefined {
    return this.running?.correlationId;
  }

  start(trigger: 'cron' | 'request', choices: PublishChoices = {}): Promise<JobResult> {
    const correlationId = randomUUID();
    const log = this.log.child({ correlationId });
    const child = fork(packagePath('dist/service/job-process.js'), { stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    log.info({ trigger, ...choices, exportPid: child.pid }, 'Export started');
    this.metrics.jobStarted();
    const order = { work: this.workspace.folder, given: this.given, by: 'the service', ...choices, correlationId };
    const result = this.follow(child, order, log).then((ended) => {
      this.running = undefined;
      this.metrics.jobEnded();
      const { correlationId: _, ...details } = ended;
      log[ended.error ? 'error' : 'info'](details, `Export ${ended.outcome}`);
      return ended;
    });
    this.running = { child, correlationId, result };
    return result;
  }

  /** Gives a process its order, and waits for it to end. One that ends without a result has failed. */
  private async follow(child: ChildProcess, order: JobOrder, log: Logger): Promise<JobResult> {
    let result: JobResult | undefined;
    child.stderr?.setEncoding('utf8').on('data', (text: string) => log.warn(text.trim()));
    child.on('message', (event: JobEvent) => {
      if ('result' in event) result = event.result;
      else if ('warning' in event) log.warn(event.warning);
      else {
        log.info(event, 'Stage finished');
        this.metrics.stageFinished(event.stage, event.milliseconds);
      }
    });
    child.send(order, () => {});
    const cause = await once(child, 'close').then(([status, signal]) => signal ?? `exit status ${status}`, messageOf);
    return result ?? this.recordDeath(order, `The export ended early (${cause}).`, log);
  }

  /** A job that died could not end its night's record, or tell the report and the webhook. */
  private async recordDeath({ correlationId, by }: JobOrder, message: string, log: Logger): Promise<JobResult> {
    const observer = { warn: (warning: string): void => log.warn(warning) };
    const invocation = { workspace: this.workspace, given: this.given, observer };
    try {
      const { Tonight } = await import('../stages/publish/night/tonight.js');
      const words = ['run', '--fetch', '--publish'];
      const tonight = new Tonight(invocation, { kind: 'service', id: correlationId, by, words });
      const night = await tonight.endFor(broken(message));
      return resultOf(correlationId, night, isTrouble(night) ? message : undefined);
    } catch (error) {
      log.warn(`The night could not be recorded. ${messageOf(error)}`);
      return resultOf(correlationId, undefined, message);
    }
  }

  async stop(): Promise<void> {
    if (!this.running) return;
    const { child, result } = this.running;
    child.kill('SIGTERM');
    const deadline = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
    await result;
    clearTimeout(deadline);
  }
}
