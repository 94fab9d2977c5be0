// An export is one job of the service: it fetches a dump of Avinor's flights, builds a delivery and publishes it. The
// ledger is the workspace's record of each night, and of what each stage last did.
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { DAY } from '../base/dates.js';
import { Ledger } from '../pipeline/ledger.js';
import { factsOf } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import { legs } from '../stages/legs/stage.js';
import { holdIn } from '../stages/publish/night/hold.js';
import { endedNights, isSuccess, OUTCOMES } from '../stages/publish/night/record.js';
import { described } from '../stages/publish/night/wording.js';
import { REFUSAL_KINDS } from '../stages/publish/refusals.js';

/** The service's metrics for Prometheus. They are read from the ledger each time they are asked for. */
export class Metrics {
  readonly registry = new Registry();
  private readonly reached = this.gauge(
    'last_night_reached_travellers',
    "1 if the last night's delivery is out, 0 if it is not; absent if that is not known",
  );
  private readonly until = this.gauge(
    'timetable_until_timestamp_seconds',
    'The end, in UTC, of the last date of the delivery that is out; absent if that is not known',
  );
  private readonly lastOutcome = this.gauge('last_night_outcome', "1 for the last night's outcome", 'outcome');
  private readonly isHeld = this.gauge('publishing_held', '1 while publishing is on hold');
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
  private readonly jobs = this.counter('exports_total', 'Exports by outcome', 'outcome');
  private readonly refusals = this.counter(
    'publish_refusals_total',
    'Refused deliveries, under each of their reasons',
    'reason',
  );

  constructor(private readonly workspace: Workspace) {
    collectDefaultMetrics({ register: this.registry });
  }

  private gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name: `rutefly_${name}`, help, labelNames, registers: [this.registry] });
  }

  private counter(name: string, help: string, label: string): Counter {
    return new Counter({ name: `rutefly_${name}`, help, labelNames: [label], registers: [this.registry] });
  }

  private readNights(ledger?: Ledger): void {
    const nights = endedNights(ledger);
    const record = nights.at(-1);
    const last = record && described(record);
    if (!last || last.reachedTravellers === null) this.reached.remove();
    else this.reached.set(Number(last.reachedTravellers));
    if (last?.timetableUntil) this.until.set((Date.parse(last.timetableUntil) + DAY) / 1000);
    else this.until.remove();
    this.isHeld.set(Number(holdIn(ledger) !== null));
    this.isRefused.set(Number(last?.outcome === 'refused'));
    const success = nights.findLast(isSuccess);
    this.lastSuccess.set(success ? Date.parse(success.finishedAt ?? success.startedAt) / 1000 : 0);

    // Each series starts at 0, so that its first increase is seen.
    this.jobs.reset();
    for (const outcome of OUTCOMES) {
      this.lastOutcome.set({ outcome }, Number(outcome === last?.outcome));
      this.jobs.inc({ outcome }, nights.filter((night) => night.outcome === outcome).length);
    }
    this.refusals.reset();
    for (const reason of REFUSAL_KINDS) this.refusals.inc({ reason }, 0);
    for (const { refusals } of nights)
      for (const reason of new Set(refusals.map(({ kind }) => kind))) this.refusals.inc({ reason });
  }

  /** Adds the one metric of real time. `count` is asked each time that the metrics are. */
  followHubSpeed(count: () => number): void {
    const gauge: Gauge = new Gauge({
      name: 'rutefly_extra_journeys_too_fast',
      help: "Extra journeys now in SIRI-ET that Entur's hub would remove for their speed",
      registers: [this.registry],
      collect: () => gauge.set(count()),
    });
  }

  jobStarted(): void {
    this.isRunning.set(1);
  }

  stageFinished(stage: string, milliseconds: number): void {
    this.seconds.set({ stage }, milliseconds / 1000);
  }

  jobEnded(): void {
    this.isRunning.set(0);
  }

  async text(): Promise<string> {
    const ledger = Ledger.read(this.workspace.ledger);
    this.readNights(ledger);
    const records = ledger?.contents.stages ?? {};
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
