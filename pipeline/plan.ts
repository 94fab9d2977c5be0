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
  if (from && names.indexOf(from) >= end) throw badInput(`${from} comes after ${to}, so there is nothing to run.`);
  return stages.slice(0, end);
}

export interface Plan {
  /** Of all the stages up to the last that is asked for. */
  states: StageState[];
  /** The ones to run: from the first that is named or not current. */
  planned: StageState[];
  settings: Settings;
}

/** Of some settings, those that shaped the results of these stages. */
export function settingsOfStages(
  stages: readonly Stage[],
  records: StageRecords,
  settings: Partial<Settings>,
): Partial<Settings> {
  const hasFolder = existsSync(settings.sqlFolder ?? '');
  const keys = stages.flatMap((stage): (keyof Settings)[] => {
    const record = records[stage.name];
    return record ? [...stage.settings, ...(record.ownSql?.length && hasFolder ? (['sqlFolder'] as const) : [])] : [];
  });
  return Object.fromEntries(keys.filter((key) => key in settings).map((key) => [key, settings[key]]));
}

/** What this invocation's own dump or flags would change in a stage that it does not run, and so would be ignored in silence. */
function ignoredChange(asked: StageState, standing: StageState): string | undefined {
  if (asked.failure && !standing.failure) throw asked.failure;
  const before = asked.record?.fingerprint ?? {};
  const part = changedParts(before, asked.fingerprint).find(
    (each) => !isCode(each) && asked.fingerprint[each] !== standing.fingerprint[each],
  );
  return part && `is stale: ${changeBetween(before, asked.fingerprint, part)}`;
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
  const earlier = from
    ? asked.slice(
        0,
        asked.findIndex(({ name }) => name === from),
      )
    : [];
  const kept = settingsOfStages(earlier, contents.stages, contents.settings);
  const settings = { ...given.settings, ...kept, ...given.flags };
  const states = stageStates(asked, contents, files, { settings, dump });

  const unflagged = { ...given.settings, ...('sqlFolder' in given.flags && { sqlFolder: null }), ...kept };
  for (const [index, standing] of stageStates(earlier, contents, files, { settings: unflagged }).entries()) {
    const state = states[index] as StageState;
    const objection = state.flaw ?? ignoredChange(state, standing);
    if (!objection) continue;
    const { name } = state.stage;
    const range = [...(dump ? [dump] : []), '--from', name, ...(to ? ['--to', to] : [])];
    const command = runCommand(
      workspace.folder,
      given,
      { ...contents.settings, ...flagsOfStages(stages, given) },
      ...range,
    );
    throw badInput(`Cannot start at ${from}, because ${name} ${objection}.\nStart there: ${command}`);
  }

  const outdated = states.findIndex(({ state }) => state !== 'current');
  const planned = states.slice(from || force ? earlier.length : outdated < 0 ? states.length : outdated);
  const { failure } = planned.find((state) => state.failure) ?? {};
  if (failure) throw failure;
  return { states, planned, settings };
}

/** Of some settings, those that these stages take, and some others by name. */
export function takenBy(stages: readonly Stage[], values: Partial<Settings>, ...others: string[]): Partial<Settings> {
  const keys = [...others, ...stages.flatMap(({ settings }) => settings)];
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
}

/** Of an invocation's flags, those that a run in the same workspace would want too. */
export const flagsOfStages = (stages: readonly Stage[], { flags }: Invocation['given']): Partial<Settings> =>
  takenBy(stages, flags, 'sqlFolder', 'memoryLimit', 'scratch');
