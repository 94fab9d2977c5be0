// Runs the pipeline in a workspace. It claims (locks) the workspace, plans which stages to run, runs them in a draft
// folder, and moves their files into place. The ledger is the workspace's record of its runs, and its `contents` has
// each stage's last result and the digests of the files.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { badInput, type Failure, isDiskFull } from '../base/failure.js';
import { runCommand } from '../settings/command.js';
import { SETTING_KEYS, type Settings, showSetting } from '../settings/definitions.js';
import { claimWhenFree } from './claim.js';
import type { TestResult } from './data-tests.js';
import { clearFailed } from './draft.js';
import { checkStore } from './draft-stores.js';
import type { Invocation } from './invocation.js';
import { type Contents, Ledger, type RunRecord } from './ledger.js';
import type { Made } from './made.js';
import { contentsAfter, finishPlacing } from './placing.js';
import { flagsOfStages, type Plan, planRun, settingsAfter, settingsOfStages, takenBy } from './plan.js';
import { Run, type RunRequest } from './run.js';
import type { Stage, StageRecords } from './stage.js';
import { coherentRecords, currentRecords, mustRun, type StageState } from './stage-states.js';
import { standingTests, untriedFolder } from './standing-tests.js';
import { commandToRetry } from './status.js';
import { FILES, type FileDigests, isStore, type WorkspaceFile } from './workspace.js';

export type { RunRequest };

export interface RunOutcome {
  /** The stages that ran to their end. */
  ran: string[];
  /** The stages that did not have to run after all, since what they read turned out to be as it was. */
  skipped: string[];
  /** The results of the user's tests, and of those of rutefly's own that returned rows. */
  tests: TestResult[];
  /** The results that are current or, after a failure, that the run got to. */
  records: StageRecords;
  /** The stages whose results are stale after the run. */
  stale: string[];
  /** Earlier stages that were taken as they stand, though something has changed since they ran. */
  taken: { stage: string; change: string }[];
  /** Set for a partial run. */
  made?: Made[];
  /** The command that runs the rest, with the same settings. */
  next: string;
  failure?: Failure;
}

/** The workspace's files that a run may build on, after making sure that it may replace the others. */
async function usableFiles(
  request: RunRequest,
  plan: Plan,
  files: FileDigests,
  contents: Contents,
): Promise<Set<WorkspaceFile>> {
  const present = Object.keys(files) as WorkspaceFile[];
  const usable = new Set(present.filter((file) => files[file] === contents.files[file]));
  for (const file of present.filter(isStore))
    await checkStore(request.workspace.path(file), file === FILES.source && !request.dump);
  if (!request.dump && present.includes(FILES.source) && !usable.has(FILES.source)) {
    if (contents.files[FILES.source]) {
      throw badInput(
        `${request.workspace.path(FILES.source)} was changed or damaged after it was loaded.\nLoad it again with: rutefly run DUMP`,
      );
    }
    // The ledger is lost, and the store is all that there is.
    usable.add(FILES.source);
  }
  if (request.dump && plan.planned[0]?.stage.outputs.includes(FILES.source)) usable.delete(FILES.source);
  // The target store is started afresh unless some stage's tables in it may be kept.
  const writers = [...plan.states, ...plan.later].filter(({ stage }) => stage.outputs.includes(FILES.target));
  const willRun = (state: StageState): boolean => plan.planned.includes(state) && (plan.isForced || mustRun(state));
  if (writers.every((state) => !state.record || willRun(state))) usable.delete(FILES.target);
  return usable;
}

/** What the user loses when a setting goes back to a default of nothing. */
const LOST_WITHOUT: Partial<Record<keyof Settings, string>> = {
  fixes: 'your fixes',
  extraFlights: 'your extra flights',
  transfers: 'those transfers',
  sqlFolder: 'your tables, tests and replacements',
};

/**
 * A stage that is rerun does not remember its last settings, so the user is told of each that goes back to its default.
 */
function warnOfDroppedSettings(
  { given, observer }: RunRequest,
  contents: Contents,
  planned: StageState[],
  settings: Settings,
): void {
  const earlier = settingsOfStages(
    planned.map(({ stage }) => stage),
    contents.stages,
    contents.settings,
  );
  const had = { ...settings, ...earlier, ...contents.waiting };
  const dropped = SETTING_KEYS.filter(
    (key) => !(key in given.explicit) && showSetting(key, had) !== showSetting(key, settings),
  );
  if (dropped.length === 0) return;
  const losses = dropped.flatMap((key) => LOST_WITHOUT[key] ?? []);
  const loss = losses.length > 0 ? ` It goes without ${losses.join(', and without ')}.` : '';
  observer?.warn?.(
    `The last run had ${dropped.map((key) => `${key}=${showSetting(key, had)}`).join(', ')}. This run was not given that, so it uses the default.${loss}`,
  );
}

/** This comes before the run is recorded, so that the record of a failed first run stays, with its files in failed/. */
function refuseWithoutInput({ workspace, given, dump }: RunRequest, files: FileDigests, last?: RunRecord): void {
  if (dump || FILES.source in files) return;
  throw badInput(
    last?.given?.inputs
      ? `This workspace holds no dump, since its last run did not succeed.\nTo try that again: ${commandToRetry(workspace, given, last)}`
      : 'This workspace holds no dump.\nGive one, as in "rutefly run DUMP", or try "rutefly run --sample".',
  );
}

/** What a failed run was given is not in the workspace, so a user who takes this run for a second try is told. */
function warnOfDroppedTry({ workspace, given, inputs, observer }: RunRequest, last?: RunRecord): void {
  if (last?.given?.inputs && !inputs)
    observer?.warn?.(
      `The last run did not succeed, so its input is not in the workspace. To try that again: ${commandToRetry(workspace, given, last)}`,
    );
  const untried = untriedFolder(last, given);
  if (untried)
    observer?.warn?.(
      `A test in ${untried} has failed, and this run has no sqlFolder, so publish still refuses.\nGive that folder again, or --set sqlFolder= to go on without its tests.`,
    );
}

/** A run that has nothing to do is recorded only if it ends a failure, as when the user takes back a bad edit. */
function closeFailedRun({ workspace, given }: RunRequest, ledger: Ledger): void {
  const { outcome = 'succeeded', failedFolder } = ledger.lastRun ?? {};
  const untried = untriedFolder(ledger.lastRun, given);
  if (outcome === 'succeeded' && failedFolder === untried) return;
  const now = new Date().toISOString();
  ledger.saveRun({
    id: randomUUID(),
    startedAt: now,
    finishedAt: now,
    outcome: 'succeeded',
    planned: [],
    finished: {},
    failedFolder: untried,
  });
  clearFailed(workspace);
}

async function runClaimed(stages: readonly Stage[], request: RunRequest, ledger: Ledger): Promise<RunOutcome> {
  const { workspace } = request;
  const { contents } = ledger;
  const files = workspace.digests();
  const plan = planRun(stages, contents, files, request);
  const { states, planned, settings } = plan;
  const later = plan.later.map(({ stage }) => stage);
  const next = (): string =>
    runCommand(workspace.folder, request.given, {
      ...ledger.contents.settings,
      ...takenBy(later, request.given.explicit),
      ...flagsOfStages(stages, request.given),
    });
  const taken = states.flatMap((state) =>
    state.change && !planned.includes(state) ? { stage: state.stage.name, change: state.change } : [],
  );

  /** Adds the results of the stages after --to that are still current, and names those that are not. */
  function withLater(own: StageRecords): Pick<RunOutcome, 'records' | 'stale' | 'tests'> {
    const unchanged = plan.later.filter((state) => !mustRun(state)).map(({ stage, record }) => [stage.name, record]);
    const records = { ...own, ...coherentRecords(stages, { ...own, ...Object.fromEntries(unchanged) }) };
    const stale = later.map(({ name }) => name).filter((name) => contents.stages[name] && !records[name]);
    return { records, stale, tests: standingTests(records, plan).tests };
  }
  if (planned[0]?.stage.outputs.includes(FILES.source)) refuseWithoutInput(request, files, ledger.lastRun);
  warnOfDroppedTry(request, ledger.lastRun);
  // If the user takes back the edit that made the tests stale, no stage must run, but the reports must be written again.
  const owesReports = contents.reportsLackTests && later.length === 0;
  if (planned.length === 0 && !owesReports) {
    if (later.length === 0) closeFailedRun(request, ledger);
    const remembered = settingsAfter(plan, contents.stages, contents.settings);
    if (!isDeepStrictEqual(remembered, contents.settings)) ledger.contents = { ...contents, settings: remembered };
    return { ran: [], skipped: [], ...withLater(currentRecords(states)), taken, next: next() };
  }

  warnOfDroppedSettings(request, contents, planned, settings);
  const run = new Run(request, ledger, plan, await usableFiles(request, plan, files, contents));
  const failure = await run.execute();
  const { records } = run;
  const skipped = Object.keys(run.record.skipped ?? {});
  const ran = Object.keys(run.record.finished);
  if (failure) {
    try {
      if (!isDiskFull(failure.message) && !request.signal?.aborted) run.draft.keepAsFailed();
      run.fail(failure);
    } catch {
      // A full disk must not hide the failure that it caused.
    }
    run.draft.discard();
    request.signal?.throwIfAborted();
    return { ran, skipped, records, tests: run.tests, stale: [], taken, next: next(), failure };
  }

  // The flags for stages that did not run are remembered, so that `status` can suggest them for the next run.
  const waiting = takenBy(later, request.given.flags);
  if (later.some(({ sql }) => sql) && request.given.flags.sqlFolder) waiting.sqlFolder = request.given.flags.sqlFolder;
  const reportsLackTests = standingTests(withLater(records).records, plan).notes.length > 0 || undefined;
  // This write decides the run: whatever happens after it, its files get put in place.
  ledger.contents = { ...(await contentsAfter(run, stages, contents)), waiting, reportsLackTests };
  finishPlacing(stages, workspace, ledger);
  rmSync(workspace.drafts, { recursive: true, force: true });
  clearFailed(workspace);
  return { ran, skipped, ...withLater(records), taken, made: run.made, next: next() };
}

/** Does `work` as the one process that may change the workspace, after finishing what a killed run left undone. */
export async function withWorkspace<Result>(
  stages: readonly Stage[],
  invocation: Pick<Invocation, 'workspace' | 'observer' | 'signal'>,
  work: (ledger: Ledger) => Promise<Result>,
): Promise<Result> {
  const { workspace } = invocation;
  const ledger = Ledger.open(workspace.ledger);
  const release = await claimWhenFree(workspace.ledger, 'run', workspace.folder, invocation);
  try {
    finishPlacing(stages, workspace, ledger);
    rmSync(workspace.drafts, { recursive: true, force: true });
    return await work(ledger);
  } finally {
    release();
  }
}

/** Runs the stages that need it. The workspace changes only if all of them succeed. */
export const runPipeline = (stages: readonly Stage[], request: RunRequest): Promise<RunOutcome> =>
  withWorkspace(stages, request, (ledger) => runClaimed(stages, request, ledger));
