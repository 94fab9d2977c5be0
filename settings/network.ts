// The settings as the options that the network clients in base/ take.
import type { GoogleOptions } from '../base/google/request.js';
import type { ClientOptions } from '../base/http/client.js';
import type { RetryOptions } from '../base/retry.js';
import type { Settings } from './definitions.js';

export const retryOptions = (settings: Settings): RetryOptions => ({
  times: settings['retry.times'],
  delay: settings['retry.delay'],
  factor: settings['retry.factor'],
});

export const clientOptions = (settings: Settings): ClientOptions => ({
  concurrency: settings['fetch.concurrency'],
  interval: settings['fetch.interval'],
  connectTimeout: settings['fetch.connectTimeout'],
  timeout: settings['fetch.timeout'],
  defaultPause: settings['retry.delay'],
});

const googleOptions = (settings: Settings, endpoint: string | null, project?: string | null): GoogleOptions => ({
  client: {
    projectId: project ?? settings['google.project'] ?? undefined,
    keyFilename: settings['google.credentials'] ?? undefined,
    apiEndpoint: endpoint ?? undefined,
  },
  timeout: settings['publish.timeout'],
  retry: retryOptions(settings),
});

export const storageOptions = (settings: Settings): GoogleOptions =>
  googleOptions(settings, settings['google.storageUrl']);

export const pubsubOptions = (settings: Settings): GoogleOptions =>
  googleOptions(settings, settings['google.pubsubHost'], settings['publish.topicProject']);
