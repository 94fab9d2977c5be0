// A refusal is a reason not to publish a delivery. This file has their kinds, and how `--allow` names them.
// docs/reference/publish-checks.md says what each kind means. For example, `shrunk` is too few flights on a coming date, `blank`
// is a date with none, and `short` is a delivery that does not reach far enough ahead.
import { badInput } from '../../base/failure.js';
import { isFailure, outcomeOf } from '../../pipeline/data-tests.js';
import { factsOf, testsIn } from '../../pipeline/stage.js';
import type { WorkspaceStatus } from '../../pipeline/status.js';
import { isError } from '../../validation/severity.js';
import { load } from '../load/stage.js';
import { validate } from '../validate/stage.js';

/** Nothing overrules these. */
const ALWAYS = ['stale', 'invalid', 'unchecked', 'synthetic'] as const;
/** These are allowed by their kind alone, as in `--allow short`. */
const OF_THE_WHOLE = ['past', 'short', 'older', 'withdrawn', 'uncompared'] as const;
/** These are allowed for one airline, airport, route, test or the network, as in `--allow shrunk:DY`. */
const OF_A_SUBJECT = ['missing_airport', 'old_file', 'blank', 'shrunk', 'retimed', 'grown', 'test'] as const;
export const REFUSAL_KINDS = [...ALWAYS, ...OF_THE_WHOLE, ...OF_A_SUBJECT] as const;

/** The subject that stands for all flights. */
export const NETWORK = 'network';

export interface Refusal {
  kind: (typeof REFUSAL_KINDS)[number];
  /** An airline, an airport, a route such as `OSL-TOS`, `network`, or the name of a user's test. */
  subject?: string;
  message: string;
  /** What to give `--allow` to overrule it, if anything can. */
  allow?: string;
  dates?: string[];
  /** The other subjects that differ too much because of this one. */
  alsoIn?: string[];
  /** The share of the expected legs that are as expected, or 1 if later dates are sound. For `short`, the reach. */
  level?: number;
  /**
   * All that allowing it covers: its subject and those in `alsoIn`, each with the last date on which it differs, and the
   * share of its legs that may go on differing after that.
   */
  seen?: Record<string, { until: string; share: number }>;
  /** Set if it goes on from a difference that was allowed for an earlier delivery, and so is allowed too. */
  isCarried?: boolean;
}

const isOneOf = (kinds: readonly string[], kind: string): boolean => kinds.includes(kind);

/** How `--allow` names a refusal, such as `short` or `shrunk:DY`. */
export const optionFor = ({ kind, subject }: Pick<Refusal, 'kind' | 'subject'>): string =>
  [kind, subject].filter(Boolean).join(':');

/** Gives a refusal the value of `--allow` that overrules it, if any does. */
export const withOption = (refusal: Refusal): Refusal =>
  isOneOf(ALWAYS, refusal.kind) ? refusal : { ...refusal, allow: optionFor(refusal) };

function parseOption(text: string): string {
  const [typedKind = '', ...subject] = text
    .trim()
    .toLowerCase()
    .split(/\s*:\s*/);
  const kind = typedKind.replace('-', '_');
  const hasSubject = subject.join('') !== '';
  if (isOneOf(hasSubject ? OF_A_SUBJECT : OF_THE_WHOLE, kind)) return [kind, ...subject].filter(Boolean).join(':');
  const advice = isOneOf(ALWAYS, kind)
    ? `A delivery that is ${kind} never goes out.`
    : `It takes ${OF_THE_WHOLE.join(', ')}, or KIND:SUBJECT with one of ${OF_A_SUBJECT.join(', ')}, as in shrunk:DY.`;
  throw badInput(`--allow does not take "${text}". ${advice}`);
}

/** The values of `--allow`, one by one and as they were typed. */
export const splitAllowed = (typed: readonly string[] = []): string[] => typed.flatMap((text) => text.split(','));

/** The values of `--allow`, one by one and in lower case: "short, shrunk:DY" gives `short` and `shrunk:dy`. */
export const parseAllowed = (typed: readonly string[] = []): string[] => splitAllowed(typed).map(parseOption);

/** Whether a refusal is no worse than one that was allowed for the last delivery, and so is the usual now. */
export function isAsAllowed(refusal: Refusal, allowed: Refusal): boolean {
  if (refusal.kind !== allowed.kind || refusal.subject !== allowed.subject) return false;
  if (refusal.kind === 'short') return (refusal.level ?? 0) >= 0.9 * (allowed.level || Number.POSITIVE_INFINITY);
  if (refusal.kind === 'blank' && refusal.subject === NETWORK)
    return (refusal.dates ?? []).every((date) => allowed.dates?.includes(date));
  return isOneOf(['missing_airport', 'old_file', 'blank'], refusal.kind);
}

function whyStale({ states, command, omitted }: WorkspaceStatus): string | undefined {
  const behind = states.find(({ state }) => state !== 'current');
  if (!behind) return undefined;
  if (omitted.length > 0)
    return `The last run had ${omitted.join(' ')}, and this command does not. Add that to publish what the run built. To build without it instead: ${command}`;
  const why = behind.reason ? `is stale: ${behind.reason}` : 'has not run';
  return `The stage ${behind.stage.name} ${why}. To bring it up to date: ${command}`;
}

/** The refusals that nothing can overrule. A rehearsal needs neither real data nor the official XSD. */
export function hardRefusals(status: WorkspaceStatus, isRehearsal: boolean): Refusal[] {
  const { records, lastRun } = status;
  const refusals: Refusal[] = [];
  const stale = whyStale(status);
  if (stale) refusals.push({ kind: 'stale', message: stale });
  // The failed run changed nothing, so the workspace may well have the very data that failed.
  const failed = testsIn(lastRun?.finished ?? {}).filter(isFailure);
  if (failed.length > 0)
    refusals.push({ kind: 'invalid', message: `In the last run: ${failed.map(outcomeOf).join('. ')}.` });
  const verdict = factsOf(validate, records);
  const errors = verdict?.rules.filter(({ severity }) => isError(severity)) ?? [];
  if (errors.length > 0)
    refusals.push({
      kind: 'invalid',
      message: `Entur would reject it for ${errors.map(({ code }) => code).join(', ')}.`,
    });
  if (verdict && verdict.profile !== 'entur')
    refusals.push({
      kind: 'unchecked',
      message: 'It was not validated under the profile entur. Run again without the setting profile.',
    });
  if (isRehearsal) return refusals;
  if (verdict && verdict.schema !== 'official')
    refusals.push({
      kind: 'unchecked',
      message: 'It was not checked against the official XSD. Point the setting xsd at that schema, and run again.',
    });
  if (factsOf(load, records)?.isSynthetic)
    refusals.push({ kind: 'synthetic', message: 'It is made from synthetic data.' });
  return refusals;
}
