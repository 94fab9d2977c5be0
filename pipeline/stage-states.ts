import { digestFile, digestFolder, digestText } from '../base/digest.js';
import { asFailure, type Failure } from '../base/failure.js';
import { packagePath } from '../base/package.js';
import { isPathSetting, type Settings, showSetting } from '../settings/definitions.js';
import type { Contents } from './ledger.js';
import type { Fingerprint, Stage, StageInputs, StageRecord, StageRecords } from './stage.js';
import type { FileDigests, WorkspaceFile } from './workspace.js';

export interface StageState {
  stage: Stage;
  state: 'current' | 'stale' | 'not run';
  /** Why it is not current. */
  reason?: string;
  fingerprint: Fingerprint;
  record?: StageRecord;
  /** Set if one of its inputs cannot be read. */
  failure?: Failure;
}

const codeDigests = new Map<string, string>();

/** TypeScript counts as compiled and SQL as written, since that is what runs. */
export function digestCode(place: string): string {
  const digest =
    codeDigests.get(place) ??
    (/\.\w+$/.test(place)
      ? digestFile(packagePath(place))
      : digestFolder(packagePath('dist', place), '.js') + digestFolder(packagePath(place), '.sql'));
  codeDigests.set(place, digest);
  return digest;
}

export function fingerprintOf(stage: Stage, inputs: StageInputs): Fingerprint {
  const code = ['package.json', 'pipeline', `stages/${stage.name}`, ...stage.code];
  // A file counts by its content, which `inputs` gives, and not by its path.
  const values = stage.settings.filter((key) => !isPathSetting(key));
  return {
    ...stage.inputs?.(inputs),
    ...Object.fromEntries(values.map((key) => [`the setting ${key}`, showSetting(key, inputs.settings)])),
    'its code': digestText(code.map(digestCode).join()),
  };
}

/** Names the first part in which two fingerprints differ. */
export function changeBetween(before: Fingerprint, now: Fingerprint): string | undefined {
  const part = Object.keys({ ...now, ...before }).find((name) => before[name] !== now[name]);
  if (part === undefined) return undefined;
  return part.startsWith('the setting') ? `${part} changed from ${before[part]} to ${now[part]}` : `${part} changed`;
}

/** Judges each stage's last result against what it would be given now. */
export function stageStates(
  stages: readonly Stage[],
  contents: Contents,
  files: FileDigests,
  given: { settings: Settings; dump?: string },
): StageState[] {
  const isIntact = (file: WorkspaceFile): boolean => file in files && files[file] === contents.files[file];

  function staleness(stage: Stage, record: StageRecord, now: Fingerprint, before?: StageState): string | undefined {
    const lost = stage.outputs.find((file) => !isIntact(file));
    if (lost) return `${lost} ${lost in files ? 'is not as the run left it' : 'is missing'}`;
    const change = changeBetween(record.fingerprint, now);
    if (change || !before) return change;
    if (before.state !== 'current') return `${before.stage.name} is ${before.state}`;
    return before.record?.runId === record.builtOn ? undefined : `${before.stage.name} was rerun`;
  }

  const states: StageState[] = [];
  for (const stage of stages) {
    const record = contents.stages[stage.name];
    let fingerprint: Fingerprint = {};
    let failure: Failure | undefined;
    try {
      fingerprint = fingerprintOf(stage, { ...given, last: record, files, isIntact });
    } catch (error) {
      failure = asFailure(error);
    }
    const reason = record && (failure?.message.split('\n')[0] ?? staleness(stage, record, fingerprint, states.at(-1)));
    states.push({
      stage,
      state: !record ? 'not run' : reason ? 'stale' : 'current',
      reason,
      fingerprint,
      record,
      failure,
    });
  }
  return states;
}

export const currentRecords = (states: readonly StageState[]): StageRecords =>
  Object.fromEntries(
    states.filter(({ state }) => state === 'current').map(({ stage, record }) => [stage.name, record]),
  );
