// Decides which stages a run must do, and with which settings.
// `contents` is what the workspace has recorded of earlier runs, and `files` has the digests of its files as they are
// now. A dump is the input to load. A flag is a setting given on the command line or in the library call.
import { existsSync } from 'node:fs';
import { badInput } from '../base/failure.js';
import { runCommand } from '../settings/command.js';
import type { Settings } from '../settings/definitions.js';
import { changeBetween, changedParts, isCode } from './fingerprint.js';
import type { Invocation } from './invocation.js';
import type { Contents } from './ledger.js';
import type { Stage, StageRecords } from './stage.js';
import { type StageState, stageStates } from './stage-states.js';
import type { FileDigests } from './workspace.js';

export interface Selection {
  from?: string;
  to?: string;
  force?: boolean;
}

/** The stages up to the last that is asked for. */
function stagesAskedFor(stages: readonly Stage[], { from, to }: Selection): Stage[] {
  const names = stages.map(({ name }) => name);
  const unknown = [from, to].find((name) => name !== undefined && !names.includes(name));
  if (unknown !== undefined) throw badInput(`There is no stage "${unknown}". The stages are ${names.join(', ')}.`);
  const end = to ? names.indexOf(to) + 1 : names.length;
  if (from && names.indexOf(from) >= end)
    throw badInput(`${from} comes after ${to}, so there is nothing to run. Give --from the earlier stage.`);
  return stages.slice(0, end);
}

export interface Plan {
  /** The state of each stage up to the last that is asked for. */
  states: StageState[];
  /** The stages that may run: all from the one that --from names, or else from the first that is not current. */
  planned: StageState[];
  /** Whether they all run. Otherwise one is skipped if what it reads turns out to be as it was. */
  isForced: boolean;
  /** The stages after the one that --to names. Only their own settings, code and files are judged. */
  later: StageState[];
  settings: Settings;
}

/** Picks out the settings that shaped the recorded results of these stages. */
export function settingsOfStages(
  stages: readonly Stage[],
  records: StageRecords,
  settings: Partial<Settings>,
): Partial<Settings> {
  const keys = stages.flatMap((stage): (keyof Settings)[] => {
    const record = records[stage.name];
    return record ? [...stage.settings, ...(record.ownSql?.length ? (['sqlFolder'] as const) : [])] : [];
  });
  const isKept = (key: keyof Settings): boolean =>
    key === 'sqlFolder' ? existsSync(settings.sqlFolder ?? '') : key in settings;
  return Object.fromEntries(keys.filter(isKept).map((key) => [key, settings[key]]));
}

/**
 * The settings that the workspace remembers after a run. A stage that did not have to run takes the run's too, since
 * its files may have moved, and it is the files in the new place that the user goes on to edit.
 */
export function settingsAfter(plan: Plan, records: StageRecords, before: Partial<Settings>): Partial<Settings> {
  const stagesOf = (states: StageState[]): Stage[] => states.map(({ stage }) => stage);
  return {
    ...settingsOfStages(stagesOf(plan.later), records, before),
    ...settingsOfStages(stagesOf(plan.states), records, plan.settings),
  };
}

/**
 * A dump or flag may bear on a stage before the one that --from names, and would then have no effect. This says what it
 * would change there. `asked` is that stage's state with the dump and flags, and `standing` its state without them.
 */
function ignoredChange(asked: StageState, standing: StageState): string | undefined {
  if (asked.failure && !standing.failure) throw asked.failure;
  const before = asked.record?.fingerprint ?? {};
  const part = changedParts(before, asked.fingerprint).find(
    (each) => !isCode(each) && asked.fingerprint[each] !== standing.fingerprint[each],
  );
  return part && `is stale: ${changeBetween(before, asked.fingerprint, part)}`;
}

/**
 * The settings by which to judge stages that are not being run. Without a settings file, one that is not given is taken
 * to be as they `had` it, so other commands need none of the flags of `run`.
 */
export const asTheyStand = (given: Invocation['given'], had: Partial<Settings>): Settings =>
  given.file ? given.settings : { ...given.settings, ...had, ...given.explicit };

function fromFirstOutdated(states: readonly StageState[]): StageState[] {
  const first = states.findIndex(({ state }) => state !== 'current');
  return first < 0 ? [] : states.slice(first);
}

/** A run that names its first stage takes the earlier ones as they stand, with the settings that they had. */
export function planRun(
  stages: readonly Stage[],
  contents: Contents,
  files: FileDigests,
  { workspace, given, dump, ...selection }: Invocation & Selection & { dump?: string },
): Plan {
  const { from, to, force } = selection;
  const asked = stagesAskedFor(stages, selection);
  const start = from ? asked.findIndex(({ name }) => name === from) : 0;
  const earlier = asked.slice(0, start);
  const kept = settingsOfStages(earlier, contents.stages, contents.settings);
  const settings = { ...given.settings, ...kept, ...given.flags };
  const states = stageStates(asked, contents, files, { settings, dump });

  // Each stage before --from is judged again without the dump and flags, to find any that would be ignored.
  const unflagged = { ...given.settings, ...('sqlFolder' in given.flags && { sqlFolder: null }), ...kept };
  const standing = stageStates(earlier, contents, files, { settings: unflagged });
  for (const state of states.filter(({ stage }) => earlier.includes(stage))) {
    const unasked = standing.find(({ stage }) => stage === state.stage) ?? state;
    const objection = state.unusable ?? ignoredChange(state, unasked);
    if (!objection) continue;
    const { name } = state.stage;
    const range = [...(dump ? [dump] : []), '--from', name, ...(to ? ['--to', to] : [])];
    const toRun = stages.slice(stages.indexOf(state.stage));
    const wanted = { ...contents.settings, ...takenBy(toRun, given.explicit), ...flagsOfStages(stages, given) };
    const command = runCommand(workspace.folder, given, wanted, ...range);
    throw badInput(`Cannot start at ${from}, because ${name} ${objection}.\nStart there: ${command}`);
  }

  const isForced = Boolean(from || force);
  const planned = isForced ? states.filter(({ stage }) => !earlier.includes(stage)) : fromFirstOutdated(states);
  const { failure } = planned.find((state) => state.failure) ?? {};
  if (failure) throw failure;
  const rest = stages.slice(asked.length);
  const laterSettings = asTheyStand(given, settingsOfStages(rest, contents.stages, contents.settings));
  const later = stageStates(rest, contents, files, { settings: laterSettings });
  return { states, planned, isForced, later, settings };
}

/** Picks out the settings that these stages take, and those that `others` names. */
export function takenBy(stages: readonly Stage[], values: Partial<Settings>, ...others: string[]): Partial<Settings> {
  const keys = [...others, ...stages.flatMap(({ settings }) => settings)];
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
}

/** Picks out the flags that belong in a suggested `rutefly run` for the same workspace. */
export const flagsOfStages = (stages: readonly Stage[], { flags }: Invocation['given']): Partial<Settings> =>
  takenBy(stages, flags, 'sqlFolder', 'memoryLimit', 'scratch', 'cores');
