// Opens an input as a bundle: a list of files, whether it is a folder, a zip or a single file, and packed or not.
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type BrotliDecompress, createBrotliDecompress, createGunzip, type Gunzip } from 'node:zlib';
import { digestFile, digestFiles, digestText } from '../digest.js';
import { badInput, Failure, messageOf, unreadable } from '../failure.js';
import { groupBy } from '../grouping.js';
import { LIMITS, megabytes, refuseOversized } from './limits.js';
import { type Bundle, type Member, sizeOf } from './member.js';

/** What editors, sync tools and macOS leave behind. */
export const isHidden = (name: string): boolean => /(^|\/)(\.|~\$|__MACOSX\/)/.test(name);
export const isXmlName = (name: string): boolean => /\.xml(\.gz)?$/i.test(name) && !isHidden(name);

function startsWith(path: string, magic: string): boolean {
  const start = Buffer.alloc(magic.length);
  const file = openSync(path, 'r');
  try {
    readSync(file, start, 0, start.length, 0);
  } finally {
    closeSync(file);
  }
  return start.toString('latin1') === magic;
}

function filesBelow(folder: string, prefix = '', found: string[] = []): string[] {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    const name = prefix + entry.name;
    // Our own reports are XML too, and may have been saved beside what they are about.
    if (isHidden(name) || ['report.junit.xml', 'index.junit.xml'].includes(entry.name)) continue;
    if (!entry.isDirectory()) found.push(name);
    // A workspace inside a dump is no part of it.
    else if (!['format.json', 'data.mdb'].some((file) => existsSync(join(folder, name, 'ledger', file))))
      filesBelow(folder, `${name}/`, found);
    if (found.length > LIMITS.files) throw badInput(`${folder} holds more than the limit of ${LIMITS.files} files.`);
  }
  return found;
}

/**
 * Reads synchronously, since waiting for the thread pool at each chunk leaves the parser idle an eighth of the time.
 */
async function* fileBytes(path: string): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const size = readSync(file, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
      await setImmediate();
    }
  } finally {
    closeSync(file);
  }
}

function fileMember(path: string, name: string): Member {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return { name, place: path, size, bytes: () => fileBytes(path) };
}

type Unpacker = (options: { chunkSize: number }) => Gunzip | BrotliDecompress;

async function* unpackedBytes(
  { place, bytes }: Member,
  unpacker: Unpacker,
  total: { unpacked: number },
): AsyncGenerator<Buffer> {
  const stream = unpacker({ chunkSize: 1 << 16 });
  let unpacked = 0;
  for await (const chunk of pipeline(bytes(), stream, () => {})) {
    unpacked += chunk.length;
    total.unpacked += chunk.length;
    refuseOversized(place, total.unpacked);
    refuseOversized(place, unpacked, stream.bytesWritten);
    yield chunk;
  }
}

/** Unpacks a packed member, holds it to the limits, and names it in any error. */
function guarded(member: Member, unpacker: Unpacker | undefined, total: { unpacked: number }): Member {
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield* unpacker ? unpackedBytes(member, unpacker, total) : member.bytes();
    } catch (error) {
      if (error instanceof Failure || (error as NodeJS.ErrnoException).syscall) throw unreadable(member.place, error);
      throw badInput(`${member.place} is damaged or cut short (${messageOf(error)}). Get a new copy.`);
    }
  }
  return { ...member, bytes };
}

async function listMembers(path: string): Promise<Bundle> {
  const close = (): void => {};
  if (statSync(path).isDirectory()) {
    return { path, kind: 'folder', close, members: filesBelow(path).map((name) => fileMember(join(path, name), name)) };
  }
  const file: Bundle = { path, kind: 'file', close, members: [fileMember(path, basename(path))] };
  const isZip = startsWith(path, 'PK');
  if (!isZip && !/\.zip$/i.test(path)) return file;
  // A file named .zip may have other bytes before the zip starts. Or it may be no zip at all, such as a server's error
  // page.
  return (await import('./zip-reader.js'))
    .openZip(path)
    .catch((error: unknown) => (isZip ? Promise.reject(error) : file));
}

/** Brotli has no first bytes to be known by, so only a file's name can tell. */
function unpackerOf({ name }: Member, { kind, path }: Bundle): Unpacker | undefined {
  const isGzipped = kind === 'file' ? startsWith(path, '\x1f\x8b') : /\.gz$/i.test(name);
  if (isGzipped) return createGunzip;
  return /\.br$/i.test(name) ? createBrotliDecompress : undefined;
}

/** Opens a bundle, with its members sorted by name. The caller must close it. */
export async function openBundle(path: string): Promise<Bundle> {
  try {
    const bundle = await listMembers(path);
    const total = { unpacked: 0 };
    const members = bundle.members.map((member) => guarded(member, unpackerOf(member, bundle), total));
    return { ...bundle, members: members.sort((a, b) => (a.name < b.name ? -1 : 1)) };
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Opens a bundle for the time of `work`. */
export async function withBundle<Result>(path: string, work: (bundle: Bundle) => Promise<Result>): Promise<Result> {
  const bundle = await openBundle(path);
  try {
    return await work(bundle);
  } finally {
    bundle.close();
  }
}

/** The members that are XML: a single file whatever its name, else those that are named so. */
export function xmlMembers(bundle: Bundle): Member[] {
  const members = bundle.members.filter(({ name }) => bundle.kind === 'file' || isXmlName(name));
  refuseOversized(bundle.path, sizeOf(members));
  return members;
}

/** The members that another thread has listed, in a bundle that this thread has opened. A zip may repeat a name. */
export function membersNamed({ path, members }: Bundle, names: readonly string[]): Member[] {
  const byName = groupBy(members, ({ name }) => name);
  return names.map((name) => {
    const member = byName.get(name)?.shift();
    if (!member) throw badInput(`${path} changed while it was read. Try again.`);
    return member;
  });
}

/** A digest of a bundle's content. In a folder, only the files whose names pass `counts` are included. */
export function digestBundle(path: string, counts: (name: string) => boolean): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const names = filesBelow(path).filter(counts).sort();
      refuseOversized(path, sizeOf(names.map((name) => fileMember(join(path, name), name))));
      return digestFiles(path, names);
    }
    if (!stats.isFile()) throw badInput(`${path} is not a file or a folder. Save the data to a file first.`);
    refuseOversized(path, stats.size);
    return digestText(basename(path) + digestFile(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** A member's whole content. */
export async function readWhole(member: Member): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of member.bytes()) {
    size += chunk.length;
    if (Math.max(size, member.size) > LIMITS.wholeFileBytes) {
      throw badInput(`${member.place} is larger than the limit of ${megabytes(LIMITS.wholeFileBytes)} for one file.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Cuts bytes into chunks, since the XML parser checks its limits only between chunks. */
export function* inChunks(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += 1 << 16) yield bytes.subarray(start, start + (1 << 16));
}

/** The names of the files that were not read, hidden ones apart. */
export function passedOver(bundle: Bundle, read: readonly string[]): string[] {
  const names = new Set(read);
  return bundle.members
    .map(({ name }) => name)
    .filter((name) => !names.has(name) && !isHidden(name) && !name.endsWith('/'));
}
