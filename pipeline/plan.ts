import { badInput } from './failure.js';
import type { StageState } from './stage-states.js';

export interface Selection {
  from?: string;
  to?: string;
  force?: boolean;
}

/** The stages to run: from the first that is named or not current, to the last asked for. */
export function planRun(states: readonly StageState[], { from, to, force }: Selection): StageState[] {
  const indexOf = (name: string): number => {
    const index = states.findIndex(({ stage }) => stage.name === name);
    if (index < 0)
      throw badInput(
        `There is no stage "${name}". The stages are ${states.map(({ stage }) => stage.name).join(', ')}.`,
      );
    return index;
  };
  const end = to ? indexOf(to) + 1 : states.length;
  const { failure } = states.slice(0, end).find((state) => state.failure) ?? {};
  if (failure) throw failure;
  const outdated = states.findIndex(({ state }) => state !== 'current');
  if (!from) return force ? states.slice(0, end) : outdated < 0 ? [] : states.slice(outdated, end);

  const start = indexOf(from);
  if (start >= end) throw badInput(`${from} comes after ${to}, so there is nothing to run.`);
  const needed = outdated < start ? states[outdated] : undefined;
  if (needed) {
    const why = needed.reason ? `is stale: ${needed.reason}` : 'has not run';
    throw badInput(
      `Cannot start at ${from}, because ${needed.stage.name} ${why}.\nStart there with --from ${needed.stage.name}.`,
    );
  }
  return states.slice(start, end);
}
