// The sentences about many deliveries, in the terminal and in the index.
import { groupBy } from '../../base/grouping.js';
import { counted, figure, listed } from '../../base/wording.js';
import { changeCounts, checksMade, headline, toneOf } from '../report/verdict.js';
import { CHANGES, type Change, type DeliveryResult, type ManyReport, type Standing } from './result.js';

type Tone = ReturnType<typeof toneOf>;

export const verdictOf = ({ validation }: DeliveryResult): string =>
  validation ? headline(validation) : 'Could not be checked';

export const toneOfDelivery = ({ validation }: DeliveryResult): Tone => (validation ? toneOf(validation) : 'error');

/** Such as "97 of 100 deliveries passed". */
export const titleOf = ({ counts: { passed, deliveries } }: ManyReport): string =>
  `${figure(passed)} of ${deliveriesCounted(deliveries)} passed`;

export const deliveriesCounted = (count: number): string =>
  count === 1 ? '1 delivery' : `${figure(count)} deliveries`;

/** Such as "2 did not pass, and 1 could not be checked." A pass that rests on accepted errors is owned up to. */
export function restOf({ counts: { failed, unchecked }, deliveries }: ManyReport): string {
  const parts = [failed && `${figure(failed)} did not pass`, unchecked && `${figure(unchecked)} could not be checked`];
  const excused = deliveries.filter(({ validation }) => validation?.passed && !validation.valid).length;
  const sentences = [
    failed + unchecked > 0 && `${parts.filter(Boolean).join(', and ')}.`,
    excused > 0 && `${figure(excused)} passed with accepted errors.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Says which profile and schemas were used: once if they were the same for all, and else with how many had each. */
export function checksLines({ deliveries }: ManyReport): string[] {
  const checked = deliveries.flatMap(({ validation }) => validation ?? []);
  // A delivery without a file of NeTEx names no schema.
  const naming = checked.filter(({ schema, schemas }) => schema === 'none' || schemas.length > 0);
  const alike = groupBy(naming, (verdict) => checksMade({ ...verdict, accepted: { errors: 0, warnings: 0 } }));
  return [...alike].map(([line, { length }]) => (alike.size > 1 ? `${deliveriesCounted(length)}: ${line}` : line));
}

export const CHANGE_WORDS: Record<Change, string> = {
  worse: 'worse',
  better: 'better',
  mixed: 'mixed',
  same: 'unchanged',
  new: 'not in the baseline',
  uncompared: 'not compared',
};

/** What lies behind a change, such as "2 new, 5 fixed". */
export function reasonOf({ change, why, new: added, fixed = 0, doubted = {} }: Standing): string | undefined {
  return why ?? (added === undefined || change === 'same' ? undefined : changeCounts({ new: added, fixed, doubted }));
}

/** Such as "Since the baseline: 2 worse, 98 unchanged." */
export function changesLine({ counts, missing }: NonNullable<ManyReport['baseline']>): string {
  const parts = CHANGES.flatMap((change) =>
    counts[change] ? `${figure(counts[change])} ${CHANGE_WORDS[change]}` : [],
  );
  const lacking = missing.length > 0 ? ` Not given this time: ${listed(missing, 5)}.` : '';
  return `Since the baseline: ${parts.join(', ')}.${lacking}`;
}

export const findingsIn = (findings: number, deliveries: number): string =>
  `${counted(findings, 'finding')} in ${deliveriesCounted(deliveries)}`;
