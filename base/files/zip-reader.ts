import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';
import { badInput, Failure, messageOf } from '../failure.js';
import { LIMITS, refuseOversized } from './limits.js';
import { type Bundle, type Member, sizeOf } from './member.js';

export interface ZipMember extends Member {
  hasUtf8Name: boolean;
  /** Stored without compression, with its size after the data: Java's stream reader refuses this. */
  isUnstreamable: boolean;
}

const DEFLATED = 8;
const CHUNK = 1 << 16;

/** Up to this size, a zip is read at once and an entry inflated at once. */
const SMALL = 8 * CHUNK;

/** The library inflates 16 kB at a time, and the round trips to the thread pool then cost more than the work. */
async function unpacked(zip: ZipFile, entry: Entry): Promise<AsyncIterable<Buffer> | Buffer[]> {
  if (entry.compressionMethod !== DEFLATED || entry.isEncrypted()) return zip.openReadStreamPromise(entry);
  const packed = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > SMALL)
    return pipeline(packed, createInflateRaw({ chunkSize: SMALL }), () => {});
  return [inflateRawSync(Buffer.concat(await packed.toArray()), { maxOutputLength: SMALL })];
}

async function* checkedBytes(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let [checksum, size] = [0, 0];
  for await (const bytes of await unpacked(zip, entry)) {
    checksum = crc32(bytes, checksum);
    size += bytes.length;
    if (size > entry.uncompressedSize) throw new Error('it has too many bytes for the size that it states');
    for (let start = 0; start < bytes.length; start += CHUNK) {
      yield bytes.subarray(start, start + CHUNK);
      // The next bytes are asked for only when the event loop turns.
      if (bytes.length > CHUNK) await setImmediate();
    }
  }
  if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
}

function memberOf(path: string, zip: ZipFile, entry: Entry): ZipMember {
  const name = entry.fileNameRaw
    .toString()
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+/, '');
  return {
    name,
    place: `${path}/${name}`,
    size: entry.uncompressedSize,
    bytes: () => checkedBytes(zip, entry),
    hasUtf8Name: isUtf8(entry.fileNameRaw),
    isUnstreamable: entry.compressionMethod === 0 && (entry.generalPurposeBitFlag & 0b1000) !== 0,
  };
}

/** Lists a zip, folder entries included. Nothing is ever unpacked to disk. */
export async function openZip(path: string): Promise<Bundle> {
  let zip: ZipFile | undefined;
  try {
    const options = { autoClose: false, decodeStrings: false };
    zip = await (statSync(path).size > SMALL
      ? openPromise(path, options)
      : fromBufferPromise(readFileSync(path), options));
    if (zip.entryCount > LIMITS.files) throw badInput(`${path} holds more than the limit of ${LIMITS.files} files.`);
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) members.push(memberOf(path, zip, entry));
    refuseOversized(path, sizeOf(members), statSync(path).size);
    return { path, kind: 'zip', members, close: () => zip?.close() };
  } catch (error) {
    zip?.close();
    if (error instanceof Failure) throw error;
    throw badInput(`${path} is a damaged or incomplete zip (${messageOf(error).split('.')[0]}). Get a new copy.`);
  }
}
