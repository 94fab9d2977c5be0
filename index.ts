// The library's API. Each function does what the command of the same name does, and gives its result as data.

import type { BackfillChoices, BackfillResult } from './archive/backfill/backfill.js';
import type { Verified } from './archive/history/verify.js';
import { asFailure } from './base/failure.js';
import { checkOptions, type Shape } from './base/options.js';
import { secretsInArgument } from './base/secrets/parts.js';
import { registerSecrets } from './base/secrets/registry.js';
import type { DiffChoices } from './inspect/diff.js';
import type { ExplainChoices, Explanation } from './inspect/explain/explain.js';
import type { ExportChoices, Exported } from './inspect/export.js';
import type { GraphChoices } from './inspect/graph/graph.js';
import type { Graph } from './inspect/graph/model.js';
import type { PunctualityChoices, PunctualityResult } from './inspect/punctuality.js';
import type { QueryChoices, Row } from './inspect/query.js';
import type { Selection } from './inspect/selection.js';
import type { Trip } from './inspect/trip/answer.js';
import type { TripChoices } from './inspect/trip/trip.js';
import { type Invocation, invocationOf, type Options } from './pipeline/invocation.js';
import type { PollResult } from './realtime/poller.js';
import type { ReplayResult, WatchChoices, WatchResult } from './realtime/record.js';
import type { RealTimeChoice } from './realtime/watch.js';
import type { Service } from './service/serve.js';
import { SETTING_KEYS } from './settings/definitions.js';
import type { FetchedDump } from './stages/fetch/fetch.js';
import type { InitChoices, Initialised } from './stages/own/init.js';
import type { DryRunResult, HoldResult, PublishingChoices, PublishResult, SentResult } from './stages/publishing.js';
import type { RunChoices } from './stages/run.js';
import type { RunResult } from './stages/run-result.js';
import type { Status } from './stages/status.js';
import type { Difference } from './timetable/compare/difference.js';
import type { ManyReport } from './validation/many/result.js';
import type { ManyChoices } from './validation/many/validate-many.js';
import type { CheckChoices } from './validation/one-delivery.js';
import type { Report } from './validation/report.js';
import type { ValidateChoices } from './validation/validate.js';

export type { BackfilledDump } from './archive/backfill/backfill.js';
export { Failure } from './base/failure.js';
export type { Progress } from './base/progress.js';
export type { NotRead } from './formats/planners/wording.js';
export type { Graph, GraphTable, GraphTest } from './inspect/graph/model.js';
export type { TripChange, TripRide, TripStop, TripWalk } from './inspect/trip/answer.js';
export type { TestResult } from './pipeline/data-tests.js';
export type { SettingValues } from './pipeline/invocation.js';
export type { Figures } from './realtime/punctuality/figures.js';
export type { ProfileName } from './settings/definitions.js';
export type { OwnTable } from './stages/own/stage.js';
export type { Outlook } from './stages/publish/changes.js';
export type { Hold } from './stages/publish/night/hold.js';
export type { Night } from './stages/publish/night/wording.js';
export type { Publication, Published } from './stages/publish/publications.js';
export type { Refusal } from './stages/publish/refusals.js';
export { NightFailed, PublishRefused } from './stages/publish-refused.js';
export { RunFailed } from './stages/run-result.js';
export type { StageStatus } from './stages/status.js';
export type {
  ChangedLine,
  DifferenceSummary,
  DumpDifference,
  JourneyChange,
  ObjectChange,
} from './timetable/compare/difference.js';
export type { Finding } from './validation/findings/finding.js';
export type { DeliveryResult } from './validation/many/result.js';
export type {
  BackfillResult,
  Difference,
  Explanation,
  Exported,
  FetchedDump,
  Initialised,
  ManyReport,
  Options,
  PollResult,
  PublishResult,
  PunctualityResult,
  ReplayResult,
  Report,
  Row,
  RunResult,
  Service,
  Status,
  Trip,
  Verified,
  WatchResult,
};

export type RunOptions = Options & RunChoices;
export type ValidateOptions = Options & ValidateChoices;
export type ValidateManyOptions = Options & ManyChoices;
export type DiffOptions = Options & DiffChoices;
export type ExportOptions = Options & ExportChoices;
export type QueryOptions = Options & QueryChoices;
export type GraphOptions = Options & GraphChoices;
export type BackfillOptions = Options & BackfillChoices;
export type InitOptions = Options & InitChoices;
export type FetchOptions = Options & {
  /** The folder to put the dump in. */
  dir: string;
};
export type PublishOptions = Options & PublishingChoices;
export type ExplainOptions = Options & ExplainChoices;
export type TripOptions = Options & TripChoices;
export type WatchOptions = Options & WatchChoices;
export type PunctualityOptions = Options & PunctualityChoices;
export type ServeOptions = Options & RealTimeChoice;

// The options that each function takes. A caller in JavaScript has no compiler, so they are checked when it is called.
const required = 'required';
const text = 'text';
const flag = 'flag';
const list = 'list';
const callback = 'callback';
const COMMON: Shape<Options> = {
  work: text,
  config: text,
  settings: 'settings',
  onProgress: callback,
  signal: 'signal',
};
const SELECTION: Shape<Selection> = { lines: list, operators: list, stops: list, dates: text };
const RUN: Shape<RunChoices> = {
  input: 'textOrList',
  sample: flag,
  fetch: flag,
  publish: flag,
  allow: list,
  by: text,
  from: text,
  to: text,
  only: text,
  force: flag,
};
const CHECK: Shape<CheckChoices> = {
  report: text,
  profile: text,
  codespace: text,
  baseline: text,
  failOn: text,
  fullSchema: flag,
};
const VALIDATE: Shape<ValidateChoices> = { ...CHECK, delivery: required };
const VALIDATE_MANY: Shape<ManyChoices> = { ...CHECK, deliveries: list, onDelivery: callback };
const DIFF: Shape<DiffChoices> = {
  ...SELECTION,
  old: required,
  new: required,
  summary: flag,
  onSummary: callback,
  onChange: callback,
};
const EXPORT: Shape<ExportChoices> = {
  ...SELECTION,
  format: required,
  out: required,
  withStops: flag,
  asOf: text,
  schema: text,
};
const QUERY: Shape<QueryChoices> = {
  sql: text,
  file: text,
  name: text,
  out: 'textOrObject',
  onRows: callback,
  onTexts: callback,
  onSaved: callback,
};
const GRAPH: Shape<GraphChoices> = { table: text, out: text };
const BACKFILL: Shape<BackfillChoices> = {
  archive: required,
  since: text,
  until: text,
  jobs: 'textOrNumber',
  shard: text,
  dryRun: flag,
  keepStores: flag,
  redo: flag,
  forget: 'textOrList',
  onDump: callback,
};
const INIT: Shape<InitChoices> = { folder: text };
const FETCH: Shape<Omit<FetchOptions, keyof Options>> = { dir: required };
const PUBLISH: Shape<PublishingChoices> = {
  dryRun: flag,
  rollback: flag,
  to: text,
  allow: list,
  force: flag,
  hold: text,
  release: flag,
  by: text,
};
const EXPLAIN: Shape<ExplainChoices> = { name: required, date: text };
const TRIP: Shape<TripChoices> = { from: required, to: required, date: text, time: text };
const WATCH: Shape<WatchChoices> = { replay: text, sample: flag, once: flag, out: text, onPoll: callback };
const PUNCTUALITY: Shape<PunctualityChoices> = {
  ...SELECTION,
  by: list,
  flights: list,
  threshold: 'textOrNumber',
  arrivals: flag,
  abroad: flag,
  out: 'textOrObject',
};
const SERVE: Shape<RealTimeChoice> = { realtime: flag, replay: text, sample: flag };

/**
 * Checks the options and does the work. It throws only a `Failure`, or the reason of an aborted signal. Each function
 * below imports its code inside `work`, so that to load the library is quick.
 */
async function invoke<Result>(
  options: Options = {},
  shape: Shape<Record<string, unknown>>,
  work: (invocation: Invocation) => Promise<Result>,
): Promise<Result> {
  try {
    const texts = Object.values(options ?? {})
      .flat()
      .filter((value) => typeof value === 'string');
    registerSecrets(texts.flatMap(secretsInArgument));
    checkOptions(options, { ...COMMON, ...shape }, SETTING_KEYS);
    return await work(await invocationOf(options));
  } catch (error) {
    if (options?.signal instanceof AbortSignal) options.signal.throwIfAborted();
    throw asFailure(error);
  }
}

/** Builds and validates a delivery, skipping the stages that are current. A failure on the way is a `RunFailed`. */
export const run = (options: RunOptions = {}): Promise<RunResult> =>
  invoke(options, RUN, async (invocation) => (await import('./stages/run.js')).run(invocation, options));

/** Starts a user's folder with a settings file, and an example each of a table and a test. It overwrites nothing. */
export const init = (options: InitOptions = {}): Promise<Initialised> =>
  invoke(options, INIT, async (invocation) => (await import('./stages/own/init.js')).init(invocation, options));

/** Saves every listed airport's flights from Avinor as a dated dump. */
export const fetch = (options: FetchOptions): Promise<FetchedDump> =>
  invoke(options, FETCH, async ({ given, observer, signal }) =>
    (await import('./stages/fetch/fetch.js')).fetchDump(options.dir, given.settings, observer, signal),
  );

/** Sends the workspace's delivery, or throws `PublishRefused`. In a dry run a refusal is no failure: see `refusals`. */
export function publish(options: PublishOptions & { dryRun: true }): Promise<DryRunResult>;
export function publish(options: PublishOptions & { rollback: true; dryRun?: false }): Promise<SentResult>;
export function publish(options: PublishOptions & ({ hold: string } | { release: true })): Promise<HoldResult>;
export function publish(
  options?: PublishOptions & { dryRun?: false; hold?: undefined; release?: false },
): Promise<SentResult>;
export function publish(options?: PublishOptions): Promise<PublishResult>;
export function publish(options: PublishOptions = {}): Promise<PublishResult> {
  return invoke(options, PUBLISH, async (invocation) =>
    (await import('./stages/publishing.js')).publish(invocation, options),
  );
}

/** Follows a flight, trip or line from the input to the delivery. The result's `kind` tells which form it has. */
export const explain = (options: ExplainOptions): Promise<Explanation> =>
  invoke(options, EXPLAIN, async (invocation) =>
    (await import('./inspect/explain/explain.js')).explain(invocation, options),
  );

/** Finds the earliest arrival at one stop from another. To find none is no failure: see the result's `found`. */
export const trip = (options: TripOptions): Promise<Trip> =>
  invoke(options, TRIP, async (invocation) => (await import('./inspect/trip/trip.js')).trip(invocation, options));

/** Records what really runs. Without `once`, polling goes on until the signal comes, and then gives its last poll. */
export function watch(options: WatchOptions & ({ replay: string } | { sample: true })): Promise<ReplayResult>;
export function watch(options?: WatchOptions & { replay?: undefined; sample?: false }): Promise<PollResult | null>;
export function watch(options?: WatchOptions): Promise<WatchResult>;
export function watch(options: WatchOptions = {}): Promise<WatchResult> {
  return invoke(options, WATCH, async (invocation) =>
    (await import('./realtime/record.js')).watch(invocation, options),
  );
}

/** Compares what was recorded with the plan. */
export const punctuality = (options: PunctualityOptions = {}): Promise<PunctualityResult> =>
  invoke(options, PUNCTUALITY, async (invocation) =>
    (await import('./inspect/punctuality.js')).punctuality(invocation, options),
  );

/** Starts the service, and gives it once it listens. It runs until its `stop` is called or the signal comes. */
export const serve = (options: ServeOptions = {}): Promise<Service> =>
  invoke(options, SERVE, async (invocation) => (await import('./service/serve.js')).serve(invocation, options));

/** Checks a backfill's whole history. One that is not whole is no failure: see the result's `isWhole`. */
export const verify = (options: Options = {}): Promise<Verified> =>
  invoke(options, {}, async (invocation) => (await import('./archive/history/verify.js')).verify(invocation));

/** Tells how a workspace stands, also during a run. */
export const status = (options: Options = {}): Promise<Status> =>
  invoke(options, {}, async (invocation) => (await import('./stages/status.js')).status(invocation));

/** Validates many deliveries. One that cannot be read is no failure either: see each one's `exitStatus`. */
export function validate(options: ValidateManyOptions): Promise<ManyReport>;
/** Validates any delivery. One that is not valid is no failure: see the report's `valid` and `passed`. */
export function validate(options: ValidateOptions): Promise<Report>;
export function validate(options: ValidateOptions | ValidateManyOptions): Promise<Report | ManyReport> {
  if (hasMany(options))
    return invoke(options, VALIDATE_MANY, async (invocation) =>
      (await import('./validation/many/validate-many.js')).validateMany(invocation, options),
    );
  return invoke(options, VALIDATE, async (invocation) =>
    (await import('./validation/validate.js')).validate(invocation, options),
  );
}

const hasMany = (options?: Partial<ValidateManyOptions>): options is ValidateManyOptions =>
  options?.deliveries !== undefined;

/** Compares two timetables. A difference is no failure: see the result's `isSame`. */
export const diff = (options: DiffOptions): Promise<Difference> =>
  invoke(options, DIFF, async (invocation) => (await import('./inspect/diff.js')).diff(invocation, options));

/** Writes a workspace's timetable, or part of it, to a file or a database. */
export const exportTimetable = (options: ExportOptions): Promise<Exported> =>
  invoke(options, EXPORT, async (invocation) =>
    (await import('./inspect/export.js')).exportTimetable(invocation, options),
  );

/** Runs one query on a workspace, and gives its rows. */
export const query = <Result = Row>(options: QueryOptions = {}): Promise<Result[]> =>
  invoke(
    options,
    QUERY,
    async (invocation) => (await import('./inspect/query.js')).query(invocation, options) as Promise<Result[]>,
  );

/** Gives the graph of a workspace's tables and tests. With `out` it also writes the page. */
export const graph = (options: GraphOptions = {}): Promise<Graph> =>
  invoke(options, GRAPH, async (invocation) => (await import('./inspect/graph/graph.js')).graph(invocation, options));

/** Brings each dump of an archive up to date. A bad dump is no failure: see each one's `state`. */
export const backfill = (options: BackfillOptions): Promise<BackfillResult> =>
  invoke(options, BACKFILL, async (invocation) =>
    (await import('./archive/backfill/backfill.js')).backfill(invocation, options),
  );
