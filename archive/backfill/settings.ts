// A backfill goes on with the settings of the last one, and changes what is stored only if the user asks for that.
import { counted, listed } from '../../base/wording.js';
import { BUNDLED, changeBetween, changedParts, isCode, isNewSetting } from '../../pipeline/fingerprint.js';
import type { Fingerprint } from '../../pipeline/stage.js';
import type { SettingKey, Settings } from '../../settings/definitions.js';
import type { GivenSettings } from '../../settings/load.js';
import { own } from '../../stages/own/stage.js';
import { STAGES } from '../../stages/stages.js';
import { LIMIT_KEYS, limitsOf } from '../history/fold/planned-steps.js';
import type { Recorded } from '../history/records.js';
import { type Remembered, written } from '../history/remembered.js';
import { commonFingerprint } from './plan.js';
import type { DumpResult } from './results.js';

/** All that bear on a backfill's results. None of them is a secret. */
const KEYS: SettingKey[] = [
  ...new Set([...STAGES.flatMap(({ settings }) => settings), 'publish.maxFileAge' as const, ...LIMIT_KEYS]),
];

/** The code changes with each release, and a stop register from day to day. Neither is the user's choice. */
const isChosen = (part: string): boolean => !isCode(part) && !/^the (code of|stop register$|dump$)/.test(part);

const partsOf = (fingerprint: Fingerprint, isWanted: (part: string) => boolean): Fingerprint =>
  Object.fromEntries(Object.entries(fingerprint).filter(([part]) => isWanted(part)));

/** The user's choices that the history's content depends on. The stages from `own` on have no part in it. */
const madeWith = (settings: Settings): Fingerprint =>
  partsOf({ ...commonFingerprint(STAGES.slice(0, STAGES.indexOf(own)), settings), ...limitsOf(settings) }, isChosen);

export const toRemember = ({ explicit, settings }: GivenSettings): Remembered => ({
  settings: written(explicit, KEYS),
  madeWith: madeWith(settings),
});

/** For a history without a file of settings: the few that its last dump's record has. */
export const rememberedBy = (records: Recorded[]): Remembered => ({
  settings: written(JSON.parse(records.at(-1)?.settings ?? '{}'), KEYS),
});

/** Gives a function that tells what a dump's result says that it was made with. */
function madeWithReader(settings: Settings): (result: DumpResult) => Fingerprint {
  const ofHistory = madeWith(settings);
  const ofAllStages = commonFingerprint(STAGES, settings);
  const isOfHistory = (part: string): boolean =>
    part in ofHistory || !(part in ofAllStages || /^your (tables|tests)\//.test(part));
  return ({ fingerprint }) => partsOf(fingerprint, (part) => isChosen(part) && isOfHistory(part));
}

/** In words, each choice that differs. */
function choicesChanged(before: Fingerprint, now: Fingerprint): string[] {
  const isUpgrade = (part: string): boolean =>
    isNewSetting(part, before) || [before, now].every((each) => each[part]?.startsWith(BUNDLED));
  return changedParts(before, now).flatMap((part) => (isUpgrade(part) ? [] : (changeBetween(before, now, part) ?? [])));
}

/** The choices that differ from those that the history was made with. `last` is its last dump's result. */
export function changesTo(remembered: Remembered, last: DumpResult | undefined, settings: Settings): string[] {
  const before = remembered.madeWith ?? (last && madeWithReader(settings)(last));
  return before ? choicesChanged(before, madeWith(settings)) : [];
}

/**
 * For each of these dumps that was made with other choices, those that differ. A history has such dumps after a change
 * that was made to only some of it, or if it was joined from shards with different settings.
 */
export function changesByDump(results: [string, DumpResult][], settings: Settings): Map<string, string[]> {
  const madeWithIn = madeWithReader(settings);
  const now = madeWith(settings);
  const changes = results.map(([dump, result]) => [dump, choicesChanged(madeWithIn(result), now)] as const);
  return new Map(changes.filter(([, { length }]) => length > 0));
}

/** Says what other settings would do to the history, whose dumps are `stored`. `archived` are those in the archive. */
export function redoMessage(changes: string[], stored: string[], archived: ReadonlySet<string>): string {
  const lines = [`These settings would change the stored history: ${listed(changes)}.`];
  const isOnlyLimits = changes.every((change) => LIMIT_KEYS.some((key) => change.includes(key)));
  const redone = stored.filter((dump) => archived.has(dump));
  const gone = stored.filter((dump) => !archived.has(dump));
  if (isOnlyLimits) lines.push(`What is in doubt would be worked out again for ${counted(stored.length, 'dump')}.`);
  else
    lines.push(
      `${counted(redone.length, 'dump')} would be redone${redone.length > 0 ? `: ${listed(redone, 3)}` : ''}.`,
    );
  if (!isOnlyLimits && gone.length > 0)
    lines.push(
      `The archive lacks ${counted(gone.length, 'dump')} (${listed(gone, 3)}), so the history would mix both settings.`,
    );
  return [...lines, 'To go ahead, add --redo. To keep this history and compare, name another --work.'].join('\n');
}
