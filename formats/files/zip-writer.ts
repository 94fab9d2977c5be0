import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';

export interface OutputFile {
  name: string;
  content: string | AsyncIterable<string>;
}

/** Writes a flat, deflated zip whose bytes depend only on the files and the date. It holds two files in memory at most. */
export async function writeZip(path: string, date: Date, files: AsyncIterable<OutputFile>): Promise<number> {
  const archive = new ZipArchive({ zlib: { level: 6 } });
  const written = pipeline(archive, createWriteStream(path));
  let count = 0;
  async function append(): Promise<void> {
    let previous: Promise<unknown> = Promise.resolve();
    for await (const { name, content } of files) {
      await previous;
      previous = Promise.race([once(archive, 'entry'), written]);
      previous.catch(() => {});
      archive.append(Readable.from(content, { objectMode: false }), { name, date, mode: 0o644 });
      count += 1;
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
