// The sentences that tell of a night, which are the same in the terminal, the report, the JSON and the webhook.
import { osloDate, osloMinute } from '../../../formats/avinor/flights.js';
import type { LastOut, NightRecord } from './record.js';

/** A night's record, led by what the person on call asks first. */
export interface Night extends NightRecord {
  /** Whether it reached travellers and until what date they have a timetable, in words. */
  summary: string;
  /** Whether its delivery is the one that went out. Null if that is not known. */
  reachedTravellers: boolean | null;
  /** Until what date the delivery that last went out gives a timetable. Null if there is none, or it is not known. */
  timetableUntil: string | null;
}

export function travellersLine(lastOut: LastOut | null): string {
  if (!lastOut) return 'No delivery has gone out from this workspace.';
  const { lastDate, uploadedAt, isUnconfirmed } = lastOut;
  const delivery = `the delivery of ${osloMinute(uploadedAt)}`;
  if (!lastDate) return `Travellers have ${delivery}, but its last date is not known.`;
  if (lastDate < osloDate(Date.now())) return `Travellers have no timetable: ${delivery} ended on ${lastDate}.`;
  return `${isUnconfirmed ? 'If it arrived, travellers' : 'Travellers'} have a timetable until ${lastDate}, from ${delivery}.`;
}

function reachedTravellers({ outcome, step, lastOut }: NightRecord): boolean | null {
  const isOut = outcome === 'published' || outcome === 'unchanged';
  if (lastOut?.isUnconfirmed && (isOut || step === 'notification')) return null;
  return isOut;
}

export function titleOf({ outcome, kind }: NightRecord): string {
  if (outcome === 'published' && kind === 'rollback') return 'Rolled back';
  return outcome.replace(/^./, (letter) => letter.toUpperCase());
}

function whatHappened(night: NightRecord): string {
  const { outcome, kind, step, startedAt } = night;
  const name = `the ${kind === 'rollback' ? 'rollback' : 'night'} of ${osloMinute(startedAt)} Oslo time`;
  if (outcome === 'running') return `${name} has not ended.`;
  if (reachedTravellers(night) === null) return `it is not known whether ${name} reached travellers.`;
  if (outcome === 'published') return `${name} went out to travellers.`;
  if (outcome === 'unchanged') return `${name} sent nothing, since its delivery had already gone out to travellers.`;
  if (outcome === 'built') return `${name} had nowhere to publish to, and did not reach travellers.`;
  const place = outcome === 'failed' && step ? `stopped at the step ${step}, and ` : '';
  return `${name} ${place}did not reach travellers.`;
}

export const described = (night: NightRecord): Night => ({
  summary: `${titleOf(night)}: ${whatHappened(night)} ${travellersLine(night.lastOut)}`,
  reachedTravellers: reachedTravellers(night),
  timetableUntil: night.lastOut?.lastDate ?? null,
  ...night,
});

export const overruledLines = ({ overruled }: NightRecord): string[] =>
  overruled.map(({ allow, by, message, isEarlier }) =>
    isEarlier
      ? `${allow} is still allowed from an earlier night, by ${by}: ${message}`
      : `${by} overruled ${allow}: ${message}`,
  );

/** Why it did not go out, and what to do. The command has a line of its own, to be copied whole. */
export const reasonLines = ({
  reasons,
  advice,
  command,
}: Pick<NightRecord, 'reasons' | 'advice' | 'command'>): string[] => [
  ...reasons.map((reason) => `- ${reason.replaceAll('\n', '\n  ')}`),
  ...(advice ? [advice] : []),
  ...(command ? [`  ${command}`] : []),
];
