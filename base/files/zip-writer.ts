import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { ZipArchive } from 'archiver';
import crc from 'crc-32';

// archiver takes its checksums from the package crc-32, whose JavaScript would be a third of the time of writing.
// Node's own function gives the same sums.
crc.buf = (bytes, seed = 0) => crc32(ArrayBuffer.isView(bytes) ? bytes : Uint8Array.from(bytes), seed >>> 0) | 0;

/** How many files may wait to be packed. */
const MOST_WAITING = 8;

/** After this many bytes of output, zlib waits for the event loop. A packed piece of XML is nearly always smaller. */
const PACKED_CHUNK = 1 << 17;

export interface OutputFile {
  name: string;
  /** It is read to its end before the next file is asked for. */
  content: string | AsyncIterable<string | Buffer>;
}

async function* bytesOf(content: OutputFile['content']): AsyncGenerator<Buffer> {
  for await (const piece of typeof content === 'string' ? [content] : content) {
    yield typeof piece === 'string' ? Buffer.from(piece) : piece;
    // zlib packs on another thread, and is handed its next input only when the event loop gets a turn.
    await setImmediate();
  }
}

/** Writes a flat, deflated zip whose bytes depend only on the files and the date. */
export async function writeZip(
  path: string,
  date: Date,
  files: Iterable<OutputFile> | AsyncIterable<OutputFile>,
): Promise<number> {
  const archive = new ZipArchive({ zlib: { level: 6, chunkSize: PACKED_CHUNK } });
  const written = pipeline(archive, createWriteStream(path));
  let count = 0;
  let packed = 0;
  archive.on('entry', () => packed++);
  async function append(): Promise<void> {
    for await (const { name, content } of files) {
      // The content goes in as a stream, since archiver would take the checksum of a buffer twice.
      const blocks = Readable.from(bytesOf(content)).on('error', (error) => archive.destroy(error));
      archive.append(blocks, { name, date, mode: 0o644 });
      await Promise.race([once(blocks, 'end'), written]);
      count += 1;
      while (count - packed > MOST_WAITING) await Promise.race([once(archive, 'entry'), written]);
    }
    await archive.finalize();
  }
  try {
    await Promise.all([append(), written]);
  } finally {
    archive.destroy();
  }
  return count;
}
