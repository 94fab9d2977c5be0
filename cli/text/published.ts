// What `publish` prints, after sending a delivery or in a dry run.
// Marduk is Entur's import service, which is notified of each upload. A refusal is a reason not to publish, which the
// user may have overruled. An outlook is the result of a dry run.
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Publication, Published, Refusal } from '../../index.js';
import type { Outlook } from '../../stages/publish/changes.js';
import { refusalLines } from '../../stages/publish/refusals.js';
import { summaryLines } from './difference.js';
import { paint } from './terminal.js';

const overruledLines = (overruled: Refusal[]): string[] =>
  overruled.map(({ message }) => `${paint('yellow', 'Overruled:')} ${message}`);

export const unconfirmed = ({ correlationId }: Publication): string =>
  'rutefly was stopped while it notified Marduk, so the message may not have arrived. ' +
  `If Marduk has no job ${correlationId}, run "rutefly publish --force".`;

export function publishedLines(published: Published): string[] {
  const { didUpload, didNotify, location, topic, correlationId, overruled, withdraws } = published;
  if (published.isUnconfirmed)
    return [`This delivery is uploaded as ${location}.`, paint('yellow', unconfirmed(published))];
  if (!didUpload && !didNotify) return [`This delivery has already gone out as ${location}. --force sends it again.`];
  return [
    ...(withdraws ? [`Took back the delivery of ${osloMinute(withdraws)} Oslo time, and sent the one before it.`] : []),
    ...overruledLines(overruled),
    `${didUpload ? 'Uploaded' : 'Already uploaded:'} ${location}`,
    didNotify
      ? `Notified ${topic}, with correlation id ${correlationId}.`
      : 'Nobody was notified, since publish.topic is not set.',
  ];
}

function changeLines({ changes }: Outlook): string[] {
  if (!changes) return ['There is no earlier delivery to compare it with.'];
  const heading = `From today on, against the delivery of ${osloMinute(changes.since)} Oslo time:`;
  return [heading, '', ...summaryLines(changes)];
}

function verdictLines({ refusals, isOut }: Outlook): string[] {
  if (refusals.length > 0) return [paint('red', 'It would be refused:'), ...refusalLines(refusals)];
  return [isOut ? 'It has already gone out.' : paint('green', 'It would be published.')];
}

export const outlookLines = (outlook: Outlook): string[] => [
  ...changeLines(outlook),
  '',
  ...overruledLines(outlook.overruled),
  ...verdictLines(outlook),
];
