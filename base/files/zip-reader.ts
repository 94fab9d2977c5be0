// Reads a zip as a bundle. zip.js lists its entries, and Node's zlib unpacks them.
import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { type Entry, Reader, ZipReader } from '@zip.js/zip.js/index.min.js';
import { badInput, Failure, messageOf } from '../failure.js';
import { LIMITS, refuseOversized } from './limits.js';
import { type Bundle, type Member, sizeOf } from './member.js';

export interface ZipMember extends Member {
  hasUtf8Name: boolean;
  /** Stored without compression, with its size after the data: Java's stream reader refuses this. */
  isUnstreamable: boolean;
}

// The zip format's numbers for the methods of packing.
const STORED = 0;
const DEFLATED = 8;
const DEFLATED_64 = 9;

const CHUNK = 1 << 16;
/** Up to this size, an entry is inflated at once. */
const SMALL = 8 * CHUNK;
/** An entry's own header has this many bytes, of which the last four give the lengths of the two fields that follow. */
const HEADER = 30;

class OpenFile extends Reader<number> {
  constructor(readonly file: number) {
    super(file);
    this.size = fstatSync(file).size;
  }

  override readUint8Array(start: number, length: number): Uint8Array {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - start)));
    return bytes.subarray(0, readSync(this.file, bytes, 0, bytes.length, start));
  }

  *packed({ offset, compressedSize }: Entry): Generator<Uint8Array> {
    const header = Buffer.from(this.readUint8Array(offset, HEADER));
    const start = offset + HEADER + header.readUInt16LE(HEADER - 4) + header.readUInt16LE(HEADER - 2);
    for (let at = 0; at < compressedSize; at += CHUNK)
      yield this.readUint8Array(start + at, Math.min(CHUNK, compressedSize - at));
  }
}

/** The library's streams cost more than the work, so the usual method goes straight to zlib. */
function unpacked(zip: OpenFile, entry: Entry): AsyncIterable<Uint8Array> | Uint8Array[] {
  if (entry.directory) return [];
  if (entry.compressionMethod !== DEFLATED) {
    let fail: (error: unknown) => void = () => {};
    const start = (controller: TransformStreamDefaultController): void => {
      fail = (error) => controller.error(error);
    };
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({ start });
    entry.getData(writable, { useWebWorkers: false }).catch(fail);
    return readable;
  }
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > SMALL)
    return pipeline(zip.packed(entry), createInflateRaw({ chunkSize: SMALL }), () => {});
  return [inflateRawSync(Buffer.concat([...zip.packed(entry)]), { maxOutputLength: SMALL })];
}

async function* checkedBytes(zip: OpenFile, entry: Entry, place: string): AsyncGenerator<Buffer> {
  if (entry.encrypted || ![STORED, DEFLATED, DEFLATED_64].includes(entry.compressionMethod))
    throw badInput(
      `${place} ${entry.encrypted ? 'has a password' : 'is packed by an unusual method'}. Unpack the zip, and give the folder.`,
    );
  let checksum = 0;
  let size = 0;
  for await (const bytes of unpacked(zip, entry)) {
    checksum = crc32(bytes, checksum);
    size += bytes.length;
    if (size > entry.uncompressedSize) throw new Error('it has too many bytes for the size that it states');
    for (let start = 0; start < bytes.length; start += CHUNK) {
      yield Buffer.from(bytes.buffer, bytes.byteOffset + start, Math.min(CHUNK, bytes.length - start));
      // zlib is handed its next input only when the event loop gets a turn.
      await setImmediate();
    }
  }
  if (checksum !== entry.signature) throw new Error('its checksum is wrong');
}

function memberOf(path: string, zip: OpenFile, entry: Entry): ZipMember {
  const name = Buffer.from(entry.rawFilename)
    .toString()
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+/, '');
  return {
    name,
    place: `${path}/${name}`,
    size: entry.uncompressedSize,
    bytes: () => checkedBytes(zip, entry, `${path}/${name}`),
    hasUtf8Name: isUtf8(entry.rawFilename),
    isUnstreamable: entry.compressionMethod === STORED && entry.bitFlag?.dataDescriptor === true,
  };
}

/** Lists a zip, folder entries included. Nothing is ever unpacked to disk, so no name can do harm. */
export async function openZip(path: string): Promise<Bundle> {
  const zip = new OpenFile(openSync(path, 'r'));
  try {
    const members: Member[] = [];
    for await (const entry of new ZipReader(zip, { strictness: 'tolerant' }).getEntriesGenerator())
      if (members.push(memberOf(path, zip, entry)) > LIMITS.files)
        throw badInput(`${path} holds more than the limit of ${LIMITS.files} files.`);
    refuseOversized(path, sizeOf(members), zip.size);
    return { path, kind: 'zip', members, close: () => closeSync(zip.file) };
  } catch (error) {
    closeSync(zip.file);
    if (error instanceof Failure) throw error;
    throw badInput(`${path} is a damaged or incomplete zip (${messageOf(error).split('.')[0]}). Get a new copy.`);
  }
}
