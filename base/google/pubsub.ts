import { PubSub } from '@google-cloud/pubsub';
import type { Settings } from '../../settings/definitions.js';
import { callGoogle, type Warn } from './call.js';

/** Sends a message that has attributes and no body. */
export async function notify(
  topic: string,
  attributes: Record<string, string>,
  settings: Settings,
  warn: Warn,
): Promise<void> {
  const client = new PubSub({
    projectId: settings['publish.topicProject'] ?? settings['google.project'] ?? undefined,
    keyFilename: settings['google.credentials'] ?? undefined,
    apiEndpoint: settings['google.pubsubHost'] ?? undefined,
  });
  const options = {
    batching: { maxMessages: 1 },
    gaxOpts: { timeout: settings['publish.timeout'], retry: { retryCodes: [] } },
  };
  try {
    await callGoogle(
      settings,
      `The notification to ${topic}`,
      () => client.topic(topic, options).publishMessage({ attributes }),
      warn,
    );
  } finally {
    await client.close().catch(() => {});
  }
}
