// Writes the rows that a file hands over (handover.ts), in a form that is quick to send to another thread.
// Each thread has its own numbers for texts, so an id goes with its text the first time that it is written.
import { Column, SparseColumn } from '../../base/compact/column.js';
import type { TextNumbers } from '../../base/compact/numbering.js';
import type { Position } from '../../base/xml/faults.js';

/** Some whole rows. Each starts with its kind and the number of its file. */
export interface Chunk {
  numbers: Int32Array;
  /** The fields that are not whole numbers or ids. */
  values: unknown[];
}

/** A chunk is sent when it has this many numbers or values. A value may keep 64 kB of its file's text in memory. */
const FULL = { numbers: 2 ** 16, values: 250 };

/** The file that a row is about. */
interface RowSubject {
  number: number;
  delivery: { texts: TextNumbers };
}

/** Writes rows. The function that takes a row must read each of its fields, in the same order. */
export class RowWriter {
  private readonly numbers = new Column();
  private values: unknown[] = [];
  private readonly kinds = new Map<string, number>();
  private texts?: TextNumbers;
  /** Holds 1 at the number of each of `texts` that has been written already. */
  private written = new SparseColumn();

  constructor(private readonly send: (chunk: Chunk) => void) {}

  start(kind: string, file: RowSubject): this {
    if (this.numbers.length > FULL.numbers || this.values.length > FULL.values) this.flush();
    if (file.delivery.texts !== this.texts) {
      this.texts = file.delivery.texts;
      this.written = new SparseColumn();
    }
    const known = this.kinds.get(kind);
    this.number(known ?? this.kinds.size).number(file.number);
    if (known !== undefined) return this;
    this.kinds.set(kind, this.kinds.size);
    return this.value(kind);
  }

  /** A whole number of 32 bits. */
  number(number: number): this {
    this.numbers.push(number);
    return this;
  }

  id(id: number): this {
    if (id === 0 || this.written.get(id) === 1) return this.number(id);
    this.written.set(id, 1);
    return this.number(-id).text(id);
  }

  /** An id's text, for which the main thread makes no number. */
  text(id: number): this {
    (this.texts as TextNumbers).copyWords(id, this.numbers);
    return this;
  }

  /** A spot in the row's file. */
  spot({ line, column, objectId }: Position & { objectId: number }): this {
    return this.number(line).number(column).id(objectId);
  }

  /** Anything that `structuredClone` can copy. */
  value(value: unknown): this {
    this.values.push(value);
    return this;
  }

  flush(): void {
    if (this.numbers.length === 0) return;
    this.send({ numbers: this.numbers.takeAll(), values: this.values });
    this.values = [];
  }
}
