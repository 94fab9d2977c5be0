import type { Published } from '../../index.js';
import { paint } from './terminal.js';

export function publishedLines({
  didUpload,
  didNotify,
  location,
  topic,
  correlationId,
  overruled,
}: Published): string[] {
  if (!didUpload && !didNotify) return [`This delivery has already gone out as ${location}. --force sends it again.`];
  return [
    ...overruled.map(({ message }) => `${paint('yellow', 'Overruled:')} ${message}`),
    `${didUpload ? 'Uploaded' : 'Already uploaded:'} ${location}`,
    didNotify
      ? `Notified ${topic}, with correlation id ${correlationId}.`
      : 'Nobody was notified, since publish.topic is not set.',
  ];
}
