import { PubSub } from '@google-cloud/pubsub';
import type { RetryControls } from '../retry.js';
import { callGoogle, type GoogleOptions } from './call.js';

/** Sends a message that has attributes and no body. */
export async function notify(
  topic: string,
  attributes: Record<string, string>,
  options: GoogleOptions,
  controls: RetryControls,
): Promise<void> {
  const client = new PubSub({ ...options.client });
  const sending = { batching: { maxMessages: 1 }, gaxOpts: { timeout: options.timeout, retry: { retryCodes: [] } } };
  const send = (): Promise<string> => client.topic(topic, sending).publishMessage({ attributes });
  try {
    await callGoogle(`The notification to ${topic}`, send, options, controls);
  } finally {
    await client.close().catch(() => {});
  }
}
