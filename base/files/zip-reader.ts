import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { badInput, Failure, messageOf } from '../failure.js';
import { LIMITS, refuseOversized } from './limits.js';
import { type Bundle, type Member, sizeOf } from './member.js';

export interface ZipMember extends Member {
  hasUtf8Name: boolean;
  /** Stored without compression, with its size after the data: Java's stream reader refuses this. */
  isUnstreamable: boolean;
}

async function* checkedBytes(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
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
    zip = await openPromise(path, { autoClose: false, decodeStrings: false });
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
