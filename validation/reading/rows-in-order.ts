// Takes the rows of several writers as if each had written after the one before it, though they write at the same time.
import { deserialize, serialize } from 'node:v8';
import type { SpillFile } from '../../base/files/spill-file.js';
import type { RowReader } from './handover.js';
import type { Chunk } from './row-writer.js';

/** When this many bytes wait in memory, further chunks wait in the file. */
const MOST_IN_MEMORY = 2 ** 24;

interface Waiting {
  /** Each chunk is its bytes, or their place in the file. */
  chunks: (Buffer | { position: number; length: number })[];
  hasEnded: boolean;
}

/** The writers are numbered from 0. */
export class RowsInOrder {
  private turn = 0;
  private reader: RowReader;
  private readonly waiting = new Map<number, Waiting>();
  private inMemory = 0;

  constructor(
    private readonly newReader: () => RowReader,
    private readonly file: SpillFile,
  ) {
    this.reader = newReader();
  }

  private waitingOf(writer: number): Waiting {
    const waiting = this.waiting.get(writer) ?? { chunks: [], hasEnded: false };
    this.waiting.set(writer, waiting);
    return waiting;
  }

  add(writer: number, chunk: Chunk): void {
    if (writer === this.turn) this.reader.takeAll(chunk);
    else this.keep(writer, chunk);
  }

  private keep(writer: number, chunk: Chunk): void {
    const bytes = serialize(chunk);
    const { length } = bytes;
    const { chunks } = this.waitingOf(writer);
    if (this.inMemory > MOST_IN_MEMORY) chunks.push({ position: this.file.append(bytes), length });
    else {
      chunks.push(bytes);
      this.inMemory += length;
    }
  }

  end(writer: number): void {
    this.waitingOf(writer).hasEnded = true;
    while (this.waiting.get(this.turn)?.hasEnded) {
      this.waiting.delete(this.turn++);
      this.reader = this.newReader();
      for (const chunk of this.waiting.get(this.turn)?.chunks.splice(0) ?? []) {
        const isInMemory = Buffer.isBuffer(chunk);
        if (isInMemory) this.inMemory -= chunk.length;
        this.reader.takeAll(deserialize(isInMemory ? chunk : this.file.read(chunk.position, chunk.length)));
      }
    }
  }
}
