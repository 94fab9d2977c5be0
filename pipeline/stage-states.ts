// Works out which stages of a workspace are current, and why the others must run again.
import { asFailure, type Failure } from '../base/failure.js';
import type { Settings } from '../settings/definitions.js';
import { changeBetween, fingerprintOf } from './fingerprint.js';
import type { Contents } from './ledger.js';
import type { Fingerprint, Stage, StageRecord, StageRecords } from './stage.js';
import type { FileDigests, WorkspaceFile } from './workspace.js';

export interface StageState {
  stage: Stage;
  state: 'current' | 'stale' | 'not run';
  /** Why it is not current. */
  reason?: string;
  /** Why no later stage can build on its result: it is missing, or the stage before has been rerun since. */
  unusable?: string;
  /** Which of its inputs has changed since it ran, or cannot be read. */
  change?: string;
  /** The digests of its inputs, settings and code as they are now. */
  fingerprint: Fingerprint;
  /** Its last result, with the fingerprint that it had then. */
  record?: StageRecord;
  /** Set if one of its inputs cannot be read. */
  failure?: Failure;
}

/**
 * Judges each stage's last result against what it would be given now. `contents` is what the workspace recorded after
 * its last run, and `files` has the digests of its files as they are now.
 */
export function stageStates(
  stages: readonly Stage[],
  contents: Contents,
  files: FileDigests,
  given: { settings: Settings; dump?: string },
): StageState[] {
  const isIntact = (file: WorkspaceFile): boolean => file in files && files[file] === contents.files[file];

  function stateOf(stage: Stage, before?: StageState): StageState {
    const record = contents.stages[stage.name];
    let fingerprint: Fingerprint = {};
    let failure: Failure | undefined;
    try {
      fingerprint = fingerprintOf(stage, { ...given, last: record, files, isIntact });
    } catch (error) {
      failure = asFailure(error);
    }
    if (!record) return { stage, state: 'not run', unusable: 'has not run', fingerprint, failure };

    const lost = stage.outputs.find((file) => !isIntact(file));
    const loss = lost && `${lost} ${lost in files ? 'is not as the run left it' : 'is missing'}`;
    const change = failure?.message.split('\n')[0] ?? changeBetween(record.fingerprint, fingerprint);
    const behind = before && before.state !== 'current' ? `${before.stage.name} is ${before.state}` : undefined;
    // `builtOn` is the id of the run whose result of the stage before was this stage's input.
    const rerun = before && before.record?.runId !== record.builtOn ? `${before.stage.name} was rerun` : undefined;
    const reason = (failure && change) ?? loss ?? change ?? behind ?? rerun;
    const unusable = (loss ?? rerun) && `is stale: ${loss ?? rerun}`;
    return { stage, state: reason ? 'stale' : 'current', reason, unusable, change, fingerprint, record, failure };
  }

  const states: StageState[] = [];
  for (const stage of stages) states.push(stateOf(stage, states.at(-1)));
  return states;
}

export const currentRecords = (states: readonly StageState[]): StageRecords =>
  Object.fromEntries(
    states.filter(({ state }) => state === 'current').map(({ stage, record }) => [stage.name, record]),
  );
