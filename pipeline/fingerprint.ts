// A fingerprint lists everything that a stage's result depends on: its input files, its settings and its code.
// Each entry is called a part, as in `{ 'the setting maxLayover': '2h', 'its code': DIGEST }`. A stage is stale when a
// part differs from the one recorded when it last ran. Messages use the part's name, as in "its code changed".
import { basename } from 'node:path';
import { isPathSetting, showSetting } from '../settings/definitions.js';
import { digestCode } from './code.js';
import { fingerprintOfOwn, ownSqlFor } from './own-sql.js';
import type { Fingerprint, Stage, StageInputs } from './stage.js';

/** Whether a part, such as "its code", changes with an upgrade and not through anything that the user did. */
export const isCode = (part: string): boolean => part.startsWith('its ');

/** Starts the digest of an input that came with rutefly, and not from the user. */
export const BUNDLED = 'bundled ';

export function fingerprintOf(stage: Stage, inputs: StageInputs): Fingerprint {
  // `stage.work` is the stage's module. `alsoRuns` and `alsoReads` are further modules and files of its code.
  const { sql = [], tests = [], alsoRuns = [], alsoReads = [] } = stage;
  const ownSql = ownSqlFor(sql, inputs.settings.sqlFolder);
  // A file counts by its content, which `inputs` gives, and not by its path.
  const values = stage.settings.filter((key) => !isPathSetting(key));
  return {
    ...stage.inputs?.(inputs),
    ...Object.fromEntries(values.map((key) => [`the setting ${key}`, showSetting(key, inputs.settings)])),
    ...Object.assign({}, ...[...ownSql].map(([file, own]) => fingerprintOfOwn(own, basename(file)))),
    'its code': digestCode([stage.work, ...alsoRuns, ...alsoReads, ...sql, ...tests]),
  };
}

export const isNewSetting = (part: string, before: Fingerprint): boolean =>
  part.startsWith('the setting') && !(part in before);

function rankOf(part: string, before: Fingerprint): number {
  if (isNewSetting(part, before)) return 2;
  return isCode(part) ? 1 : 0;
}

/** The parts in which two fingerprints differ. The user's own changes come first, and those of an upgrade last. */
export const changedParts = (before: Fingerprint, now: Fingerprint): string[] =>
  Object.keys({ ...now, ...before })
    .filter((part) => before[part] !== now[part])
    .sort((a, b) => rankOf(a, before) - rankOf(b, before));

/**
 * Whether an upgrade explains all that differs. It may bring new bundled inputs and new settings along with its code.
 */
export function isOnlyUpgraded(before: Fingerprint, now: Fingerprint): boolean {
  const parts = changedParts(before, now);
  const isBrought = (part: string): boolean => now[part]?.startsWith(BUNDLED) || isNewSetting(part, before);
  return parts.every((part) => isCode(part) || (parts.some(isCode) && isBrought(part)));
}

/** Says in words how two fingerprints differ in one part, by default the first that does. */
export function changeBetween(
  before: Fingerprint,
  now: Fingerprint,
  part = changedParts(before, now)[0],
): string | undefined {
  if (part === undefined) return undefined;
  if (part.startsWith('the setting') && part in before) return `${part} changed from ${before[part]} to ${now[part]}`;
  if (part.startsWith('your ') && !(before[part] && now[part]))
    return `${part} ${now[part] ? 'is new' : 'was removed, or is not given'}`;
  return `${part} changed`;
}
