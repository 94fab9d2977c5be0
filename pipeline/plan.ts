import { badInput } from '../base/failure.js';
import type { Stage } from './stage.js';
import type { StageState } from './stage-states.js';

export interface Selection {
  from?: string;
  to?: string;
  force?: boolean;
}

/** The stages up to the last that is asked for. */
export function stagesAskedFor(stages: readonly Stage[], { from, to }: Selection): Stage[] {
  const names = stages.map(({ name }) => name);
  const unknown = [from, to].find((name) => name !== undefined && !names.includes(name));
  if (unknown !== undefined) throw badInput(`There is no stage "${unknown}". The stages are ${names.join(', ')}.`);
  const end = to ? names.indexOf(to) + 1 : names.length;
  if (from && names.indexOf(from) >= end) throw badInput(`${from} comes after ${to}, so there is nothing to run.`);
  return stages.slice(0, end);
}

/** Of those, the ones to run: from the first that is named or not current. */
export function planRun(states: readonly StageState[], { from, force }: Selection): StageState[] {
  const { failure } = states.find((state) => state.failure) ?? {};
  if (failure) throw failure;
  const outdated = states.findIndex(({ state }) => state !== 'current');
  if (!from) return force ? [...states] : outdated < 0 ? [] : states.slice(outdated);

  const start = states.findIndex(({ stage }) => stage.name === from);
  const needed = outdated < start ? states[outdated] : undefined;
  if (needed) {
    const why = needed.reason ? `is stale: ${needed.reason}` : 'has not run';
    throw badInput(
      `Cannot start at ${from}, because ${needed.stage.name} ${why}.\nStart there with --from ${needed.stage.name}.`,
    );
  }
  return states.slice(start);
}
