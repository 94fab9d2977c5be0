// Uploads to and downloads from Google Cloud Storage. An address has the form gs://BUCKET/NAME.
import { createHash } from 'node:crypto';
import { CRC32C, type File, Storage } from '@google-cloud/storage';
import type { RetryControls } from '../retry.js';
import { type GoogleOptions, requestFromGoogle } from './request.js';

function objectAt(address: string, { client, timeout }: GoogleOptions): File {
  const [, bucket = '', name = ''] = /^gs:\/\/([^/]*)\/?(.*)$/.exec(address) ?? [];
  return new Storage({ ...client, retryOptions: { autoRetry: false }, timeout }).bucket(bucket).file(name);
}

/**
 * Uploads a zip in one request with a checksum, so the object is there whole or not at all. An attempt may arrive
 * though its answer is lost, and an account that may only create objects cannot write that name again. So each attempt
 * asks `nextAddress` for a new one.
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
