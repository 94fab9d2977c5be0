import type { SpillFile } from '../files/spill-file.js';
import { Column } from './column.js';

/** The lists go to the file when they have this many numbers. */
const MOST_IN_MEMORY = 500_000;

/** A list that is shorter than this is fetched from the file with a single read. */
const USUAL_LENGTH = 64;

/** Many short lists of whole numbers, of which few are read again. The older ones are kept in a file, if one is given. */
export class StoredLists {
  /** The latest lists, each as its length and then its numbers. */
  private readonly numbers = new Column();
  /** For each batch of lists in the file, the place of its first list and its position there. */
  private readonly batches: { first: number; position: number }[] = [];
  /** The place of the first list in `numbers`. */
  private first = 0;

  constructor(private readonly file?: SpillFile) {}

  /** Adds the numbers from the index `from` up to `to` as a list. Gives the list's place, by which it can be read. */
  add(source: Int32Array, from = 0, to = source.length): number {
    const { file, numbers } = this;
    if (file && numbers.length > MOST_IN_MEMORY) {
      const all = numbers.takeAll();
      this.batches.push({ first: this.first, position: file.append(Buffer.from(all.buffer)) });
      this.first += all.length;
    }
    const start = numbers.push(to - from);
    numbers.pushRange(source, from, to);
    return this.first + start;
  }

  get(place: number): Int32Array {
    const { file, numbers } = this;
    const batch = place < this.first ? this.batches.findLast(({ first }) => first <= place) : undefined;
    if (!file || !batch) {
      const start = place - this.first + 1;
      return numbers.slice(start, start + numbers.get(start - 1));
    }
    const position = batch.position + 4 * (place - batch.first);
    const start = new Int32Array(file.read(position, 4 * USUAL_LENGTH).buffer);
    const length = start[0] as number;
    return length < USUAL_LENGTH
      ? start.subarray(1, length + 1)
      : new Int32Array(file.read(position + 4, 4 * length).buffer);
  }
}
