// Takes the rows of several writers as if each had written after the one before it, though they write at the same time.
import { deserialize, serialize } from 'node:v8';
import type { SpillFile } from '../../base/files/spill-file.js';
import type { RowReader } from './handover.js';
import type { Chunk } from './row-writer.js';

/** When this many bytes wait in memory, further ones wait in the file. */
const MOST_IN_MEMORY = 2 ** 23;

/** Some bytes, or their place in the file. */
type Kept = Uint8Array | { position: number; length: number };

interface Waiting {
  chunks: Record<keyof Chunk, Kept>[];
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
    const { numbers, values } = chunk;
    if (writer === this.turn) this.reader.takeAll(chunk);
    else
      this.waitingOf(writer).chunks.push({
        numbers: this.keep(new Uint8Array(numbers.buffer)),
        values: this.keep(serialize(values)),
      });
  }

  private keep(bytes: Uint8Array): Kept {
    const { length } = bytes;
    if (this.inMemory > MOST_IN_MEMORY) return { position: this.file.append(bytes), length };
    this.inMemory += length;
    return bytes;
  }

  private takeBack(kept: Kept): Uint8Array {
    if ('position' in kept) return this.file.read(kept.position, kept.length);
    this.inMemory -= kept.length;
    return kept;
  }

  end(writer: number): void {
    this.waitingOf(writer).hasEnded = true;
    while (this.waiting.get(this.turn)?.hasEnded) {
      this.waiting.delete(this.turn++);
      this.reader = this.newReader();
      for (const { numbers, values } of this.waiting.get(this.turn)?.chunks.splice(0) ?? [])
        this.reader.takeAll({
          numbers: new Int32Array(this.takeBack(numbers).buffer),
          values: deserialize(this.takeBack(values)),
        });
    }
  }
}
