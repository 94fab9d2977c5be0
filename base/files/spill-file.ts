import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch, type Scratch } from './scratch.js';

/** A temporary file for bytes that are seldom needed again. It is made when the first bytes come. */
export class SpillFile {
  private open?: { scratch: Scratch; file: number };
  private size = 0;

  constructor(private readonly scratchIn?: string) {}

  /** Gives the position at which the bytes start. */
  append(bytes: Uint8Array): number {
    if (!this.open) {
      const scratch = makeScratch(this.scratchIn);
      this.open = { scratch, file: openSync(join(scratch.folder, 'spill'), 'a+') };
    }
    appendFileSync(this.open.file, bytes);
    this.size += bytes.length;
    return this.size - bytes.length;
  }

  /** The result shares its `buffer` with no other bytes, so a typed array can be laid over all of it. */
  read(position: number, length: number): Buffer {
    if (!this.open) throw new Error('the temporary file has been closed');
    const bytes = Buffer.allocUnsafeSlow(length);
    return bytes.subarray(0, readSync(this.open.file, bytes, 0, length, position));
  }

  close(): void {
    if (this.open) closeSync(this.open.file);
    this.open?.scratch.remove();
    this.open = undefined;
  }
}
