import { createHash } from 'node:crypto';
import { CRC32C, type File, Storage } from '@google-cloud/storage';
import type { RetryControls } from '../retry.js';
import { type GoogleOptions, requestFromGoogle } from './request.js';

function objectAt(address: string, { client, timeout }: GoogleOptions): File {
  const [, bucket = '', name = ''] = /^gs:\/\/([^/]*)\/?(.*)$/.exec(address) ?? [];
  return new Storage({ ...client, retryOptions: { autoRetry: false }, timeout }).bucket(bucket).file(name);
}

/**
 * Uploads in one request with a checksum, so the object is there whole or not at all. An account that may only create
 * objects cannot repeat an attempt that arrived unanswered, so each attempt asks for an address of its own.
 */
export function upload(
  bucket: string,
  nextAddress: () => string,
  zip: Buffer,
  options: GoogleOptions,
  controls: RetryControls,
): Promise<void> {
  const crc32c = new CRC32C();
  crc32c.update(zip);
  const metadata = { crc32c: crc32c.toString(), md5Hash: createHash('md5').update(zip).digest('base64') };
  const saving = { resumable: false, contentType: 'application/zip', timeout: options.timeout };
  const attempt = (): Promise<void> =>
    objectAt(nextAddress(), options).save(zip, { ...saving, metadata: { ...metadata } });
  return requestFromGoogle(`The upload to ${bucket}`, attempt, options, controls);
}

export async function download(address: string, options: GoogleOptions, controls: RetryControls): Promise<Buffer> {
  const get = (): Promise<[Buffer]> => objectAt(address, options).download();
  const [content] = await requestFromGoogle(`The download of ${address}`, get, options, controls);
  return content;
}
