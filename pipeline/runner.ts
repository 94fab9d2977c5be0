import { rmSync } from 'node:fs';
import { badInput, type Failure, isDiskFull } from '../base/failure.js';
import { claim } from './claim.js';
import { clearFailed } from './draft.js';
import { checkStore } from './draft-stores.js';
import { type Contents, Ledger } from './ledger.js';
import { contentsAfter, finishPlacing } from './placing.js';
import { planRun, type Selection, stagesAskedFor } from './plan.js';
import { Run, type RunInputs } from './run.js';
import type { Stage, StageRecords } from './stage.js';
import { currentRecords, type StageState, stageStates } from './stage-states.js';
import { FILES, type FileDigests, type Workspace, type WorkspaceFile } from './workspace.js';

export interface RunRequest extends RunInputs, Selection {
  workspace: Workspace;
}

export interface RunOutcome {
  /** The stages that ran to their end. */
  ran: string[];
  /** The results that are current or, after a failure, that the run got to. */
  records: StageRecords;
  /** The stages that the run left behind. */
  stale: string[];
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

async function runClaimed(stages: readonly Stage[], request: RunRequest, ledger: Ledger): Promise<RunOutcome> {
  const { workspace } = request;
  const { contents } = ledger;
  const files = workspace.digests();
  const asked = stagesAskedFor(stages, request);
  const states = stageStates(asked, contents, files, request);
  const planned = planRun(states, request);
  const leftBehind = (records: StageRecords): string[] =>
    stages.map(({ name }) => name).filter((name) => contents.stages[name] && !records[name]);
  if (planned.length === 0) {
    const records = currentRecords(
      asked.length === stages.length ? states : stageStates(stages, contents, files, request),
    );
    return { ran: [], records, stale: leftBehind(records) };
  }

  const run = new Run(workspace, ledger, states, planned, await usableFiles(request, states, planned, files, contents));
  const failure = await run.execute(request);
  const ran = Object.keys(run.record.finished);
  if (failure) {
    try {
      if (!isDiskFull(failure.message)) run.draft.keepAsFailed();
      run.fail(failure);
    } catch {
      // A full disk must not hide the failure that it caused.
    }
    run.draft.discard();
    return { ran, records: run.records, stale: [], failure };
  }

  // This write decides the run: whatever happens after it, its files get put in place.
  ledger.contents = contentsAfter(run, stages, request.settings, contents);
  finishPlacing(stages, workspace, ledger);
  rmSync(workspace.drafts, { recursive: true, force: true });
  clearFailed(workspace);
  return { ran, records: run.records, stale: leftBehind(run.records) };
}

/** Does `work` as the one process that may change the workspace, after finishing what a killed run left undone. */
export async function withWorkspace<Result>(
  stages: readonly Stage[],
  workspace: Workspace,
  work: (ledger: Ledger) => Promise<Result>,
): Promise<Result> {
  const ledger = Ledger.open(workspace.ledger);
  const release = claim(workspace.ledger, 'run', workspace.folder);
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
  withWorkspace(stages, request.workspace, (ledger) => runClaimed(stages, request, ledger));
