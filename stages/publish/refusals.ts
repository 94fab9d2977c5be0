import { DAY, HOUR, localDate } from '../../base/dates.js';
import { EXIT, Failure } from '../../base/failure.js';
import { counted } from '../../base/wording.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { WorkspaceStatus } from '../../pipeline/status.js';
import { fetchWindow } from '../../settings/combinations.js';
import type { Settings } from '../../settings/definitions.js';
import { isError } from '../../validation/severity.js';
import { load } from '../load/stage.js';
import { validate } from '../validate/stage.js';

const ALWAYS = ['stale', 'invalid', 'unchecked', 'synthetic'] as const;
export const REFUSAL_KINDS = [...ALWAYS, 'past', 'short', 'missing_airport', 'blank', 'older', 'shrunk'] as const;

export interface Refusal {
  kind: (typeof REFUSAL_KINDS)[number];
  message: string;
}

export const canBeForced = ({ kind }: Refusal): boolean => !(ALWAYS as readonly string[]).includes(kind);

/** Each delivery replaces the whole previous one, so a doubtful one does not go out. */
export class Refused extends Failure {
  constructor(readonly refusals: Refusal[]) {
    const advice = refusals.every(canBeForced)
      ? ['If this is right, publish it with --force (or POST with ?force=true).']
      : [];
    super(
      EXIT.checkFailed,
      ['The delivery was not published:', ...refusals.map(({ message }) => `- ${message}`), ...advice].join('\n'),
    );
  }
}

/** What no force can overrule. */
export function hardRefusals({ states, records, command }: WorkspaceStatus): Refusal[] {
  const refusals: Refusal[] = [];
  const behind = states.find(({ state }) => state !== 'current');
  if (behind) {
    const why = behind.reason
      ? `It is stale at ${behind.stage.name}: ${behind.reason}`
      : `The stage ${behind.stage.name} has not run`;
    refusals.push({ kind: 'stale', message: `${why}. To bring it up to date: ${command}` });
  }
  const verdict = factsOf(validate, records);
  const errors = verdict?.rules.filter(({ severity }) => isError(severity)) ?? [];
  if (errors.length > 0)
    refusals.push({
      kind: 'invalid',
      message: `Entur would reject it for ${errors.map(({ code }) => code).join(', ')}.`,
    });
  if (verdict && verdict.schema !== 'official')
    refusals.push({
      kind: 'unchecked',
      message: 'It was not checked against the official XSD. Install that, and run again.',
    });
  if (factsOf(load, records)?.isSynthetic)
    refusals.push({ kind: 'synthetic', message: 'It is made from synthetic data.' });
  return refusals;
}

export const missingAirports = (records: StageRecords): Refusal[] =>
  (records.legs?.warnings ?? [])
    .filter(({ kind }) => kind === 'missing_airport')
    .map(({ message }) => ({ kind: 'missing_airport', message }));

export const olderThan = (feedTime: string, published?: string): Refusal[] =>
  published && feedTime < published
    ? [{ kind: 'older', message: `Its feed is of ${feedTime} UTC, and the last delivery's of ${published} UTC.` }]
    : [];

const ahead = (span: number): string =>
  span >= 3 * DAY ? counted(Math.floor(span / DAY), 'day') : counted(Math.floor(span / HOUR), 'hour');

/** `lastDeparture` counts cancelled flights too: the data reaches that far, even if nothing flies. */
export function tooShort(lastDeparture: number, now: number, settings: Settings): Refusal[] {
  const lastDate = localDate(lastDeparture);
  const refusals: Refusal[] = [];
  if (lastDate < localDate(now))
    refusals.push({ kind: 'past', message: `All its dates are past: the last is ${lastDate}.` });
  const asked = fetchWindow(settings).ahead;
  const share = settings['publish.minReach'];
  const reach = Math.max(0, lastDeparture - now);
  if (reach * 100 < asked * share) {
    refusals.push({
      kind: 'short',
      message: `It reaches ${ahead(reach)} ahead, to ${lastDate}, which is less than ${share}% of the ${ahead(asked)} that the settings ask for.`,
    });
  }
  return refusals;
}
