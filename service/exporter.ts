import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { messageOf } from '../base/failure.js';
import { packagePath } from '../base/package.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { GivenSettings } from '../settings/load.js';
import { type ExportEvent, type ExportOrder, type ExportResult, isSuccess } from './exports.js';
import type { Metrics } from './metrics.js';

/** Less than the 30 s that Kubernetes waits. */
const GRACE_MS = 20_000;

/** Runs exports, one at a time. */
export class Exporter {
  private running?: { child: ChildProcess; correlationId: string; result: Promise<ExportResult> };

  constructor(
    private readonly workspace: Workspace,
    private readonly given: GivenSettings,
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {}

  /** The correlation id of the export that is running. */
  get busyWith(): string | undefined {
    return this.running?.correlationId;
  }

  start(trigger: 'cron' | 'request', force = false): Promise<ExportResult> {
    const correlationId = randomUUID();
    const log = this.log.child({ correlationId });
    const child = fork(packagePath('dist/service/export-process.js'), { stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    log.info({ trigger, force, exportPid: child.pid }, 'Export started');
    this.metrics.exportStarted();
    const result = this.follow(
      child,
      { work: this.workspace.folder, given: this.given, force, correlationId },
      log,
    ).then((ended) => {
      this.running = undefined;
      this.metrics.exportEnded(ended);
      const { correlationId: _, ...details } = ended;
      log[isSuccess(ended) ? 'info' : 'error'](details, `Export ${ended.outcome}`);
      return ended;
    });
    this.running = { child, correlationId, result };
    return result;
  }

  private async follow(child: ChildProcess, order: ExportOrder, log: Logger): Promise<ExportResult> {
    let result: ExportResult | undefined;
    child.stderr?.setEncoding('utf8').on('data', (text: string) => log.warn(text.trim()));
    child.on('message', (event: ExportEvent) => {
      if ('result' in event) result = event.result;
      else if ('warning' in event) log.warn(event.warning);
      else {
        log.info(event, 'Stage finished');
        this.metrics.stageFinished(event.stage, event.milliseconds);
      }
    });
    child.send(order, () => {});
    const cause = await once(child, 'close').then(([status, signal]) => signal ?? `exit status ${status}`, messageOf);
    return (
      result ?? {
        correlationId: order.correlationId,
        outcome: 'failed',
        finishedAt: new Date().toISOString(),
        error: `The export ended early (${cause}).`,
      }
    );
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
