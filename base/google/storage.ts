import { Storage } from '@google-cloud/storage';
import type { Settings } from '../../settings/definitions.js';
import { callGoogle, type Warn } from './call.js';

function objectAt(address: string, settings: Settings): ReturnType<ReturnType<Storage['bucket']>['file']> {
  const [, bucket = '', name = ''] = /^gs:\/\/([^/]*)\/?(.*)$/.exec(address) ?? [];
  const storage = new Storage({
    projectId: settings['google.project'] ?? undefined,
    keyFilename: settings['google.credentials'] ?? undefined,
    apiEndpoint: settings['google.storageUrl'] ?? undefined,
    retryOptions: { autoRetry: false },
    timeout: settings['publish.timeout'],
  });
  return storage.bucket(bucket).file(name);
}

/** One request with a checksum, so the object is there whole or not at all. */
export function upload(address: string, zip: Buffer, settings: Settings, warn: Warn): Promise<void> {
  const options = { resumable: false, contentType: 'application/zip', timeout: settings['publish.timeout'] };
  return callGoogle(settings, `The upload to ${address}`, () => objectAt(address, settings).save(zip, options), warn);
}

export async function download(address: string, settings: Settings, warn: Warn): Promise<Buffer> {
  const [content] = await callGoogle(
    settings,
    `The download of ${address}`,
    () => objectAt(address, settings).download(),
    warn,
  );
  return content;
}
