import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';

export interface OutputFile {
  name: string;
  content: string | Iterable<string>;
}

function* inBlocks(content: OutputFile['content']): Generator<Buffer> {
  let block = '';
  for (const piece of typeof content === 'string' ? [content] : content) {
    block += piece;
    if (block.length < 1 << 17) continue;
    yield Buffer.from(block);
    block = '';
  }
  yield Buffer.from(block);
}

/** Writes a flat, deflated zip whose bytes depend only on the files and the date. */
export async function writeZip(
  path: string,
  date: Date,
  files: Iterable<OutputFile> | AsyncIterable<OutputFile>,
): Promise<number> {
  const archive = new ZipArchive({ zlib: { level: 6 } });
  const written = pipeline(archive, createWriteStream(path));
  let count = 0;
  async function append(): Promise<void> {
    let previous: Promise<unknown> = Promise.resolve();
    for await (const { name, content } of files) {
      await previous;
      previous = Promise.race([once(archive, 'entry'), written]);
      previous.catch(() => {});
      // As a stream, since archiver sums a buffer twice.
      archive.append(
        Readable.from(inBlocks(content)).on('error', (error) => archive.destroy(error)),
        { name, date, mode: 0o644 },
      );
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
