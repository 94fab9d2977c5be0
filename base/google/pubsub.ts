import { PubSub } from '@google-cloud/pubsub';
import type { RetryControls } from '../retry.js';
import { type GoogleOptions, requestFromGoogle } from './request.js';

/**
 * Sends a Pub/Sub message that has attributes and no body. `onWay` is told true when an attempt starts and false when
 * it has failed, so the caller knows whether a message may be on its way.
 */
export async function notify(
  topic: string,
  attributes: Record<string, string>,
  options: GoogleOptions,
  { onWay, ...controls }: RetryControls & { onWay(isOnWay: boolean): void },
): Promise<void> {
  // gRPC reads the proxy variables only in lower case.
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
