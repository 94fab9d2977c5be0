// What the person on call should do about a night, with the whole command to paste. The command names the workspace and
// the settings file by their full paths, since it is read later, in another folder or another shell.
import { resolve } from 'node:path';
import type { Invocation } from '../../../pipeline/invocation.js';
import { commandWith } from '../../../settings/command.js';
import type { Refusal } from '../refusals.js';

export interface Advice {
  advice?: string;
  command?: string;
}

/** A command with the settings of this invocation, wherever they came from. */
export function commandFor({ workspace, given }: Invocation, words: string[], allow: string[] = []): string {
  const file = given.file && resolve(given.file);
  const allowing = [...new Set(allow)].flatMap((option) => ['--allow', option]);
  return commandWith(resolve(workspace.folder), { ...given, file }, {}, ...words, ...allowing);
}

function insteadOf({ kind }: Refusal): string {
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
  if (refusals.some(({ kind }) => kind === 'past'))
    return { advice: 'It has no coming flights, so it would leave travellers without a timetable. Send a newer one.' };
  if (refusals.length === 0 && !isHeld) return {};
  const command = commandFor(invocation, words, [...allowed, ...refusals.flatMap(({ allow }) => allow ?? [])]);
  if (refusals.length === 0) return { advice: 'Once the hold is released, publish it with:', command };
  const when = isHeld ? ' once the hold is released' : '';
  const otherwise = words.includes('--rollback')
    ? ''
    : 'If you are not sure that the data is right, send nothing and ask Avinor. The next night that passes the checks is published as usual. ';
  return { advice: `${otherwise}If the data is right, publish it${when} with:`, command };
}
