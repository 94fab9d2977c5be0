// What the person on call should do about a night, with the whole command to paste. The command names the workspace and
// the settings file by their full paths, since it is read later, in another folder or another shell.
import { resolve } from 'node:path';
import type { Invocation } from '../../../pipeline/invocation.js';
import { commandWith } from '../../../settings/command.js';
import { SETTING_KEYS } from '../../../settings/definitions.js';
import type { Refusal } from '../refusals.js';

export interface Advice {
  advice?: string;
  command?: string;
}

/** `publish` takes the stages' settings from the workspace, so it needs only these. */
const OF_PUBLISH = /^(publish|google|retry)\.|^fetch\.(feed|ahead|borrow)$|^(sqlFolder|memoryLimit)$/;
const OF_RUN = /^(?!(serve|watch|mqtt)\.)/;

/** A command with the settings of this invocation, wherever they came from. It can do without the webhook. */
export function commandFor({ workspace, given }: Invocation, words: string[], allow: string[] = []): string {
  const needed = words[0] === 'run' ? OF_RUN : OF_PUBLISH;
  const keys = SETTING_KEYS.filter((key) => key in given.explicit && needed.test(key) && key !== 'publish.webhook');
  const wanted = Object.fromEntries(keys.map((key) => [key, given.settings[key]]));
  const file = given.file && resolve(given.file);
  const allowing = [...new Set(allow)].flatMap((option) => ['--allow', option]);
  return commandWith(resolve(workspace.folder), { ...given, file }, wanted, ...words, ...allowing);
}

function insteadOf({ kind }: Refusal): string {
  if (kind === 'stale') return 'Bring the workspace up to date with the command above, and publish again.';
  if (kind === 'invalid')
    return 'Correct what the report shows, with a fix or in your tables, then run and publish again. Or wait for Avinor to correct the feed.';
  if (kind === 'synthetic') return "Run on a dump of Avinor's flights, and publish that.";
  return 'Follow the advice above, and publish again.';
}

/**
 * What lets a refused or held delivery through. `words` are those of the command that was stopped, and `allowed` is what
 * it overruled, which the next command must overrule again.
 */
export function adviceOn(
  invocation: Invocation,
  words: string[],
  { refusals, allowed, isHeld }: { refusals: Refusal[]; allowed: string[]; isHeld: boolean },
): Advice {
  const firm = refusals.find(({ allow }) => !allow);
  if (firm)
    return {
      advice: `A delivery that is ${firm.kind} cannot be published, even with --allow or --force. ${insteadOf(firm)}`,
    };
  if (refusals.length === 0 && !isHeld) return {};
  const command = commandFor(invocation, words, [...allowed, ...refusals.flatMap(({ allow }) => allow ?? [])]);
  if (refusals.length === 0) return { advice: 'Once the hold is released, publish it with:', command };
  const when = isHeld ? ' once the hold is released' : '';
  const otherwise = words.includes('--rollback')
    ? ''
    : 'If you are not sure that the data is right, send nothing and ask Avinor. The next night that passes the checks is published as usual. ';
  return { advice: `${otherwise}If the data is right, publish it${when} with:`, command };
}
