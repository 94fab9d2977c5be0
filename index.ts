// The library's API. Each function does what the command of the same name does, and gives its result as data.
import type { BackfillChoices, BackfillResult } from './archive/backfill/backfill.js';
import { asFailure } from './base/failure.js';
import { checkOptions, type Shape } from './base/options.js';
import type { DiffChoices } from './inspect/diff.js';
import type { ExportChoices, Exported } from './inspect/export.js';
import type { QueryChoices, Row } from './inspect/query.js';
import type { Selection } from './inspect/selection.js';
import { type Invocation, invocationOf, type Options } from './pipeline/invocation.js';
import type { RunChoices } from './stages/run.js';
import type { RunResult } from './stages/run-result.js';
import type { Status } from './stages/status.js';
import type { Difference } from './timetable/compare/difference.js';
import type { Report } from './validation/report.js';
import type { ValidateChoices } from './validation/validate.js';

export type { BackfilledDump } from './archive/backfill/backfill.js';
export { Failure } from './base/failure.js';
export type { Progress } from './base/progress.js';
export type { TestResult } from './pipeline/data-tests.js';
export type { SettingValues } from './pipeline/invocation.js';
export type { ProfileName } from './settings/definitions.js';
export type { OwnTable } from './stages/own/stage.js';
export type { Publication, Published } from './stages/publish/publications.js';
export type { Refusal } from './stages/publish/refusals.js';
export { RunFailed } from './stages/run-result.js';
export type { StageStatus } from './stages/status.js';
export type { ChangedLine, DifferenceSummary, JourneyChange, ObjectChange } from './timetable/compare/difference.js';
export type { Finding } from './validation/findings/finding.js';
export type { BackfillResult, Difference, Exported, Options, Report, Row, RunResult, Status };

export type RunOptions = Options & RunChoices;
export type ValidateOptions = Options & ValidateChoices;
export type DiffOptions = Options & DiffChoices;
export type ExportOptions = Options & ExportChoices;
export type QueryOptions = Options & QueryChoices;
export type BackfillOptions = Options & BackfillChoices;

// The options that each function takes. A caller in JavaScript has no compiler, so they are checked when it is called.
const required = 'required';
const list = 'list';
const optional = 'optional';
const COMMON: Shape<Options> = {
  work: optional,
  config: optional,
  settings: optional,
  onProgress: optional,
  signal: optional,
};
const SELECTION: Shape<Selection> = { lines: list, operators: list, stops: list, dates: optional };
const RUN: Shape<RunChoices> = {
  input: optional,
  sample: optional,
  fetch: optional,
  publish: optional,
  allow: list,
  from: optional,
  to: optional,
  only: optional,
  force: optional,
};
const VALIDATE: Shape<ValidateChoices> = {
  delivery: required,
  report: optional,
  profile: optional,
  codespace: optional,
  baseline: optional,
  failOn: optional,
  fullSchema: optional,
};
const DIFF: Shape<DiffChoices> = {
  ...SELECTION,
  old: required,
  new: required,
  summary: optional,
  onSummary: optional,
  onChange: optional,
};
const EXPORT: Shape<ExportChoices> = {
  ...SELECTION,
  format: required,
  out: required,
  withStops: optional,
  asOf: optional,
  schema: optional,
};
const QUERY: Shape<QueryChoices> = { sql: required, out: optional, onRows: optional, onTexts: optional };
const BACKFILL: Shape<BackfillChoices> = {
  archive: required,
  since: optional,
  until: optional,
  jobs: optional,
  shard: optional,
  dryRun: optional,
  keepStores: optional,
  onDump: optional,
};

/**
 * Checks the options and does the work. It throws only a `Failure`, or the reason of an aborted signal. Each function
 * below imports its code inside `work`, so that to load the library is quick.
 */
async function invoke<Result>(
  options: Options = {},
  shape: object,
  work: (invocation: Invocation) => Promise<Result>,
): Promise<Result> {
  try {
    checkOptions(options, { ...COMMON, ...shape });
    return await work(await invocationOf(options));
  } catch (error) {
    options.signal?.throwIfAborted();
    throw asFailure(error);
  }
}

/** Builds and validates a delivery, skipping the stages that are current. A failure on the way is a `RunFailed`. */
export const run = (options: RunOptions = {}): Promise<RunResult> =>
  invoke(options, RUN, async (invocation) => (await import('./stages/run.js')).run(invocation, options));

/** Tells how a workspace stands, also during a run. */
export const status = (options: Options = {}): Promise<Status> =>
  invoke(options, {}, async (invocation) => (await import('./stages/status.js')).status(invocation));

/** Validates any delivery. One that is not valid is no failure: see the report's `valid` and `passed`. */
export const validate = (options: ValidateOptions): Promise<Report> =>
  invoke(options, VALIDATE, async (invocation) =>
    (await import('./validation/validate.js')).validate(invocation, options),
  );

/** Compares two timetables. A difference is no failure: see the result's `isSame`. */
export const diff = (options: DiffOptions): Promise<Difference> =>
  invoke(options, DIFF, async (invocation) => (await import('./inspect/diff.js')).diff(invocation, options));

/** Writes a workspace's timetable, or part of it, to a file or a database. */
export const exportTimetable = (options: ExportOptions): Promise<Exported> =>
  invoke(options, EXPORT, async (invocation) =>
    (await import('./inspect/export.js')).exportTimetable(invocation, options),
  );

/** Runs one query on a workspace, and gives its rows. */
export const query = <Result = Row>(options: QueryOptions): Promise<Result[]> =>
  invoke(
    options,
    QUERY,
    async (invocation) => (await import('./inspect/query.js')).query(invocation, options) as Promise<Result[]>,
  );

/** Brings each dump of an archive up to date. A bad dump is no failure: see each one's `state`. */
export const backfill = (options: BackfillOptions): Promise<BackfillResult> =>
  invoke(options, BACKFILL, async (invocation) =>
    (await import('./archive/backfill/backfill.js')).backfill(invocation, options),
  );
