import { type File, Storage } from '@google-cloud/storage';
import type { RetryControls } from '../retry.js';
import { callGoogle, type GoogleOptions } from './call.js';

function objectAt(address: string, { client, timeout }: GoogleOptions): File {
  const [, bucket = '', name = ''] = /^gs:\/\/([^/]*)\/?(.*)$/.exec(address) ?? [];
  return new Storage({ ...client, retryOptions: { autoRetry: false }, timeout }).bucket(bucket).file(name);
}

/** One request with a checksum, so the object is there whole or not at all. */
export function upload(address: string, zip: Buffer, options: GoogleOptions, controls: RetryControls): Promise<void> {
  const saving = { resumable: false, contentType: 'application/zip', timeout: options.timeout };
  return callGoogle(`The upload to ${address}`, () => objectAt(address, options).save(zip, saving), options, controls);
}

export async function download(address: string, options: GoogleOptions, controls: RetryControls): Promise<Buffer> {
  const get = (): Promise<[Buffer]> => objectAt(address, options).download();
  const [content] = await callGoogle(`The download of ${address}`, get, options, controls);
  return content;
}
