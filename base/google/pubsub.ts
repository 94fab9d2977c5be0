import { PubSub } from '@google-cloud/pubsub';
import type { RetryControls } from '../retry.js';
import { type GoogleOptions, requestFromGoogle } from './request.js';

/** Sends a message that has attributes and no body. `onWay` is told when an attempt starts, and when one has failed. */
export async function notify(
  topic: string,
  attributes: Record<string, string>,
  options: GoogleOptions,
  { onWay, ...controls }: RetryControls & { onWay(isOnWay: boolean): void },
): Promise<void> {
  // gRPC knows these only in lower case.
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'])
    if (process.env[name]) process.env[name.toLowerCase()] ||= process.env[name];
  const client = new PubSub({ ...options.client });
  const sending = { batching: { maxMessages: 1 }, gaxOpts: { timeout: options.timeout, retry: { retryCodes: [] } } };
  function send(): Promise<string> {
    onWay(true);
    return client.topic(topic, sending).publishMessage({ attributes });
  }
  function warn(text: string): void {
    onWay(false);
    controls.warn?.(text);
  }
  try {
    await requestFromGoogle(`The notification to ${topic}`, send, options, { ...controls, warn });
  } catch (error) {
    onWay(false);
    throw error;
  } finally {
    await client.close().catch(() => {});
  }
}
