// Runs the pipeline in a workspace. It claims (locks) the workspace, plans which stages to run, runs them in a draft
// folder, and moves their files into place. The ledger is the workspace's record of its runs, and its `contents` has
// each stage's last result and the digests of the files.
import { rmSync } from 'node:fs';
import { badInput, type Failure, isDiskFull } from '../base/failure.js';
import { runCommand } from '../settings/command.js';
import { SETTING_KEYS, type Settings, showSetting } from '../settings/definitions.js';
import { claimWhenFree } from './claim.js';
import { clearFailed } from './draft.js';
import { checkStore } from './draft-stores.js';
import type { Invocation } from './invocation.js';
import { type Contents, Ledger } from './ledger.js';
import type { Made } from './made.js';
import { contentsAfter, finishPlacing } from './placing.js';
import { flagsOfStages, planRun, type Selection, settingsOfStages, takenBy } from './plan.js';
import { Run, type RunInputs } from './run.js';
import type { Stage, StageRecords } from './stage.js';
import { currentRecords, type StageState, stageStates } from './stage-states.js';
import { FILES, type FileDigests, type WorkspaceFile } from './workspace.js';

export type RunRequest = RunInputs & Selection;

export interface RunOutcome {
  /** The stages that ran to their end. */
  ran: string[];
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
  states: StageState[],
  planned: StageState[],
  files: FileDigests,
  contents: Contents,
): Promise<Set<WorkspaceFile>> {
  const present = Object.keys(files) as WorkspaceFile[];
  const usable = new Set(present.filter((file) => files[file] === contents.files[file]));
  for (const store of ['source', 'target'] as const) {
    if (present.includes(FILES[store]))
      await checkStore(request.workspace.path(FILES[store]), store === 'source' && !request.dump);
  }
  if (!request.dump && present.includes(FILES.source) && !usable.has(FILES.source)) {
    if (contents.files[FILES.source]) {
      throw badInput(
        `${request.workspace.path(FILES.source)} was changed or damaged after it was loaded.\nLoad it again with: rutefly run DUMP`,
      );
    }
    // The ledger is lost, and the store is all that there is.
    usable.add(FILES.source);
  }
  const startsOver = planned[0]?.stage.outputs.includes(FILES.source);
  if (startsOver && request.dump) usable.delete(FILES.source);
  // A target store that none of these stages made is left from another kind of input.
  if (startsOver || !states.some(({ stage, record }) => record && stage.outputs.includes(FILES.target)))
    usable.delete(FILES.target);
  return usable;
}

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
  if (dropped.length > 0)
    observer?.warn?.(
      `The last run had ${dropped.map((key) => `${key}=${showSetting(key, had)}`).join(', ')}. This one does not, and uses the default.`,
    );
}

async function runClaimed(stages: readonly Stage[], request: RunRequest, ledger: Ledger): Promise<RunOutcome> {
  const { workspace } = request;
  const { contents } = ledger;
  const files = workspace.digests();
  const { states, planned, settings } = planRun(stages, contents, files, request);
  // The stages after the one that --to names.
  const later = stages.slice(states.length);
  const next = (): string =>
    runCommand(workspace.folder, request.given, {
      ...ledger.contents.settings,
      ...takenBy(later, request.given.explicit),
      ...flagsOfStages(stages, request.given),
    });
  const taken = states.flatMap((state) =>
    state.change && !planned.includes(state) ? { stage: state.stage.name, change: state.change } : [],
  );
  // The stages that had a result before this run, and have none in `records`.
  const leftBehind = (records: StageRecords): string[] =>
    stages.map(({ name }) => name).filter((name) => contents.stages[name] && !records[name]);
  if (planned.length === 0) {
    const records = currentRecords(
      states.length === stages.length ? states : stageStates(stages, contents, files, { settings, dump: request.dump }),
    );
    return { ran: [], records, stale: leftBehind(records), taken, next: next() };
  }

  warnOfDroppedSettings(request, contents, planned, settings);
  const run = new Run(workspace, ledger, states, planned, await usableFiles(request, states, planned, files, contents));
  const failure = await run.execute(
    { ...request, given: { ...request.given, settings } },
    request.from !== undefined || request.to !== undefined,
  );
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
    return { ran, records: run.records, stale: [], taken, next: next(), failure };
  }

  // The flags for stages that did not run are remembered, so that `status` can suggest them for the next run.
  const waiting = takenBy(later, request.given.flags);
  if (later.some(({ sql }) => sql) && request.given.flags.sqlFolder) waiting.sqlFolder = request.given.flags.sqlFolder;
  // This write decides the run: whatever happens after it, its files get put in place.
  ledger.contents = { ...(await contentsAfter(run, stages, settings, contents)), waiting };
  finishPlacing(stages, workspace, ledger);
  rmSync(workspace.drafts, { recursive: true, force: true });
  clearFailed(workspace);
  return { ran, records: run.records, stale: leftBehind(run.records), taken, made: run.made, next: next() };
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
