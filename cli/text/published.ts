// What `publish` prints, after sending a delivery or in a dry run.
// Marduk is Entur's import service, which is notified of each upload. A refusal is a reason not to publish, which the
// user may have overruled. An outlook is the result of a dry run.
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Hold, Night, Published } from '../../index.js';
import type { Outlook } from '../../stages/publish/changes.js';
import { holdLine } from '../../stages/publish/night/hold.js';
import { overruledLines, reasonLines } from '../../stages/publish/night/wording.js';
import type { Destination } from '../../stages/publishing.js';
import { summaryLines } from './difference.js';
import { paint } from './terminal.js';

export function nightHeadline({ summary, outcome, reachedTravellers }: Night): string {
  if (reachedTravellers) return paint('green', summary);
  return paint(outcome === 'refused' || outcome === 'failed' ? 'red' : 'yellow', summary);
}

/** A held night has the hold among its reasons, so that is not said again. */
export function holdLines(hold: Hold | null, said: string[] = []): string[] {
  if (!hold) return [];
  const line = said.includes(holdLine(hold)) ? [] : [paint('yellow', holdLine(hold))];
  return [...line, 'To release the hold, which sends nothing by itself:', `  ${hold.release}`];
}

export function publishedLines(published: Published, night: Night): string[] {
  const { didUpload, didNotify, location, topic, correlationId, withdraws, isUnconfirmed } = published;
  if (isUnconfirmed) return [`This delivery is uploaded as ${location}.`, ...reasonLines(night)];
  if (!didUpload && !didNotify && night.kind === 'rollback')
    return [`The delivery to go back to is already the published one: ${location}.`, ...reasonLines(night)];
  if (!didUpload && !didNotify)
    return [`This delivery has already gone out as ${location}. --force sends it again.`, ...reasonLines(night)];
  return [
    ...(withdraws ? reasonLines(night) : []),
    ...overruledLines(night).map((line) => paint('yellow', line)),
    `${didUpload ? 'Uploaded' : 'Already uploaded:'} ${location}`,
    didNotify
      ? `Notified ${topic}, with correlation id ${correlationId}.`
      : 'Nobody was notified, since publish.topic is not set.',
  ];
}

function changeLines({ changes }: Outlook): string[] {
  if (!changes) return ['There is no earlier delivery to compare it with.'];
  const heading = `Changes from today on, compared with the delivery of ${osloMinute(changes.since)} Oslo time:`;
  return [heading, '', ...summaryLines(changes)];
}

function verdictLines({ refusals, isOut, advice, command }: Outlook, hold: Hold | null): string[] {
  const reasons = [...(hold ? [holdLine(hold)] : []), ...refusals.map(({ message }) => message)];
  if (reasons.length > 0)
    return [paint('red', `It would be ${hold ? 'held' : 'refused'}:`), ...reasonLines({ reasons, advice, command })];
  return [isOut ? 'It has already gone out.' : paint('green', 'It would be published.')];
}

function destinationLine({ destination, topic, topicProject }: Destination): string {
  const project = topicProject ? `, in the project ${topicProject}` : '';
  return `Destination: ${destination ?? 'not set'}. Topic: ${topic ? topic + project : 'not set'}.`;
}

export const outlookLines = (outlook: Outlook & Destination, hold: Hold | null): string[] => [
  destinationLine(outlook),
  ...changeLines(outlook),
  '',
  ...outlook.overruled.map(({ message }) => `${paint('yellow', 'Overruled:')} ${message}`),
  ...verdictLines(outlook, hold),
];
