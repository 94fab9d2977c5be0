// Names the steps that a fold of some dumps makes. A step is the file of what one dump changes.
import { digestFile, digestText } from '../../../base/digest.js';
import { digestCode } from '../../../pipeline/code.js';
import type { Fingerprint } from '../../../pipeline/stage.js';
import { type Settings, showSetting } from '../../../settings/definitions.js';
import type { HistoryFolder } from '../folder.js';
import type { DumpRecord } from '../records.js';
import { NO_BASE, type Step } from '../steps.js';

/** The settings by which a dump is doubted. */
export const LIMIT_KEYS = ['publish.handful', 'publish.maxLoss', 'publish.maxNetworkLoss', 'publish.limits'] as const;

export function limitsOf(settings: Settings): Fingerprint {
  const parts = Object.fromEntries(LIMIT_KEYS.map((key) => [`the setting ${key}`, showSetting(key, settings)]));
  const table = settings['publish.limits'];
  return { ...parts, ...(table && { 'the setting publish.limits': `a table with the digest ${digestFile(table)}` }) };
}

/**
 * The step that each dump should have. Its id is a digest of all that it is made from: the step before it, the dump's
 * listing, the fold's code and the limits. So a step whose file exists is up to date.
 */
export function plannedSteps(history: HistoryFolder, dumps: readonly DumpRecord[], settings: Settings): Step[] {
  const rules = [digestCode([new URL('fold.js', import.meta.url)]), ...Object.values(limitsOf(settings))];
  const steps: Step[] = [];
  for (const dump of dumps) {
    const base = steps.at(-1)?.id ?? NO_BASE;
    const id = digestText([base, dump.listing, ...rules].join()).slice(0, 16);
    steps.push(history.stepOf(dump, id, base));
  }
  return steps;
}
