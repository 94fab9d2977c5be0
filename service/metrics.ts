// An export is one job of the service: it fetches a dump of Avinor's flights, builds a delivery and publishes it. The
// ledger is the workspace's record of what each stage last did.
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { readLedger } from '../pipeline/ledger.js';
import { factsOf } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import { legs } from '../stages/legs/stage.js';
import { REFUSAL_KINDS } from '../stages/publish/refusals.js';
import { isSuccess, type JobResult, OUTCOMES, savedJobs } from './jobs.js';

/** The service's metrics for Prometheus. Those of the stages are read from the ledger each time they are asked for. */
export class Metrics {
  readonly registry = new Registry();
  private readonly lastSuccess = this.gauge(
    'last_success_timestamp_seconds',
    'When an export last succeeded; 0 if never',
  );
  private readonly isRunning = this.gauge('export_running', '1 while an export runs');
  private readonly isRefused = this.gauge('last_export_refused', '1 if the last delivery was refused publication');
  private readonly seconds = this.gauge('stage_duration_seconds', 'How long each stage took when it last ran', 'stage');
  private readonly rowsIn = this.gauge('stage_rows_in', "Each stage's count going in, as in rutefly status", 'stage');
  private readonly rowsOut = this.gauge('stage_rows_out', "Each stage's count coming out", 'stage');
  private readonly dropped = this.gauge('dropped_rows', 'Source rows that are in no leg', 'reason');
  private readonly borrowed = this.gauge(
    'borrowed_from_timestamp_seconds',
    "When each borrowed airport's rows were fetched",
    'airport',
  );
  private readonly borrowedAirports = this.gauge(
    'borrowed_airports',
    'Airports whose rows in the delivery are from an earlier dump',
  );
  private readonly jobs = this.counter('exports_total', 'Exports by outcome', 'outcome', OUTCOMES);
  private readonly refusals = this.counter(
    'publish_refusals_total',
    'Refused deliveries, under each of their reasons',
    'reason',
    REFUSAL_KINDS,
  );

  private constructor(private readonly workspace: Workspace) {
    collectDefaultMetrics({ register: this.registry });
  }

  static async of(workspace: Workspace): Promise<Metrics> {
    const metrics = new Metrics(workspace);
    for (const result of await readLedger(workspace.ledger, savedJobs)) metrics.setLatest(result);
    return metrics;
  }

  private gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name: `rutefly_${name}`, help, labelNames, registers: [this.registry] });
  }

  /** Each series starts at 0, so that its first increase is seen. */
  private counter(name: string, help: string, label: string, values: readonly string[]): Counter {
    const counter = new Counter({ name: `rutefly_${name}`, help, labelNames: [label], registers: [this.registry] });
    for (const value of values) counter.inc({ [label]: value }, 0);
    return counter;
  }

  private setLatest(result: JobResult): void {
    if (isSuccess(result)) this.lastSuccess.set(Date.parse(result.finishedAt) / 1000);
    this.isRefused.set(Number(result.outcome === 'refused'));
  }

  jobStarted(): void {
    this.isRunning.set(1);
  }

  stageFinished(stage: string, milliseconds: number): void {
    this.seconds.set({ stage }, milliseconds / 1000);
  }

  jobEnded(result: JobResult): void {
    this.isRunning.set(0);
    this.setLatest(result);
    this.jobs.inc({ outcome: result.outcome });
    for (const reason of new Set(result.refusals?.map(({ kind }) => kind))) this.refusals.inc({ reason });
  }

  async text(): Promise<string> {
    const records = await readLedger(this.workspace.ledger, (ledger) => ledger?.contents.stages ?? {});
    for (const [stage, record] of Object.entries(records)) {
      this.stageFinished(stage, record?.milliseconds ?? 0);
      this.rowsIn.set({ stage }, record?.rowsIn ?? 0);
      this.rowsOut.set({ stage }, record?.rowsOut ?? 0);
    }
    this.dropped.reset();
    for (const [reason, rows] of Object.entries(factsOf(legs, records)?.dropped ?? {}))
      this.dropped.set({ reason }, rows);
    const borrowed = factsOf(legs, records)?.borrowed ?? [];
    this.borrowed.reset();
    this.borrowedAirports.set(borrowed.length);
    for (const { airport, fetchedAt } of borrowed) this.borrowed.set({ airport }, Date.parse(fetchedAt) / 1000);
    return this.registry.metrics();
  }
}
