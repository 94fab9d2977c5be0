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
  /** Why no later stage can build on its result: it is missing, or what it was built on has changed. */
  unusable?: string;
  /** Which of its files is missing, or has been changed by something else. */
  loss?: string;
  /** Which of its inputs has changed since it ran, or cannot be read. */
  change?: string;
  /** The digests of its inputs, settings and code as they are now. */
  fingerprint: Fingerprint;
  /** Its last result, with the fingerprint that it had then. */
  record?: StageRecord;
  /** Set if one of its inputs cannot be read. */
  failure?: Failure;
}

/** The stage that made a table or file, among those that have these records. */
const makerOf = (name: string, records: StageRecords): string | undefined =>
  Object.keys(records).find((stage) => stage === name || name in (records[stage]?.made ?? {}));

/** Says which earlier stage no longer has what a result was built on, if any. */
function rerunSince({ read }: StageRecord, earlier: StageRecords): string | undefined {
  for (const [name, digest] of Object.entries(read)) {
    const maker = makerOf(name, earlier);
    if (!maker) return `${name} is gone`;
    if (!earlier[maker]) return `${maker} has not run`;
    if (earlier[maker].made[name] !== digest)
      return `${maker} was rerun${maker === name ? '' : `, and changed ${name}`}`;
  }
  return undefined;
}

/** Those of the records that hold together: each was built on what the ones before it made. */
export function coherentRecords(stages: readonly Stage[], records: StageRecords): StageRecords {
  const coherent: StageRecords = {};
  for (const { name } of stages) {
    const record = records[name];
    if (record && !rerunSince(record, coherent)) coherent[name] = record;
  }
  return coherent;
}

/**
 * Judges each stage's last result against what it would be given now. `contents` is what the workspace recorded after
 * its last run, and `files` has the digests of its files as they are now. An idle stage without a result is left out.
 * `settingsOf` gives any settings that hold for one stage alone.
 */
export function stageStates(
  stages: readonly Stage[],
  contents: Contents,
  files: FileDigests,
  given: { settings: Settings; dump?: string; settingsOf?(stage: Stage): Partial<Settings> },
): StageState[] {
  const settingsOf = (stage: Stage): Settings => ({ ...given.settings, ...given.settingsOf?.(stage) });
  const isIntact = (file: WorkspaceFile): boolean => file in files && files[file] === contents.files[file];

  function stateOf(stage: Stage, earlier: readonly StageState[]): StageState {
    const record = contents.stages[stage.name];
    let fingerprint: Fingerprint = {};
    let failure: Failure | undefined;
    try {
      fingerprint = fingerprintOf(stage, {
        settings: settingsOf(stage),
        dump: given.dump,
        last: record,
        files,
        isIntact,
      });
    } catch (error) {
      failure = asFailure(error);
    }
    if (!record) return { stage, state: 'not run', unusable: 'has not run', fingerprint, failure };

    const lost = stage.outputs.find((file) => !isIntact(file));
    const loss = lost && `${lost} ${lost in files ? 'is not as the run left it' : 'is missing'}`;
    const change = failure?.message.split('\n')[0] ?? changeBetween(record.fingerprint, fingerprint);
    const records = Object.fromEntries(earlier.map((each) => [each.stage.name, each.record]));
    const makers = Object.keys(record.read).map((name) => makerOf(name, records));
    const before = earlier.findLast((each) => each.state !== 'current' && makers.includes(each.stage.name));
    const behind = before && `${before.stage.name} is ${before.state}`;
    const rerun = rerunSince(record, records);
    const reason = (failure && change) ?? loss ?? change ?? behind ?? rerun;
    const unusable = (loss ?? rerun) && `is stale: ${loss ?? rerun}`;
    const state = reason ? 'stale' : 'current';
    return { stage, state, reason, unusable, loss, change, fingerprint, record, failure };
  }

  const states: StageState[] = [];
  for (const stage of stages)
    if (contents.stages[stage.name] || !stage.isIdle?.(settingsOf(stage))) states.push(stateOf(stage, states));
  return states;
}

/** Whether a stage must run, whatever the stages before it make. */
export const mustRun = ({ record, loss, change }: StageState): boolean => !record || Boolean(loss ?? change);

export const currentRecords = (states: readonly StageState[]): StageRecords =>
  Object.fromEntries(
    states.filter(({ state }) => state === 'current').map(({ stage, record }) => [stage.name, record]),
  );
