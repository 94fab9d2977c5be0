// Finds the texts that occur more than once among many millions, in little memory. The texts are only stored as they
// come, and their hashes are sorted into buckets. Equal texts are in the same bucket, so in the end the buckets are
// searched one at a time. A text is given as words, in the form that `TextNumbers.copyWords` writes.
import type { SpillFile } from '../files/spill-file.js';
import { Column } from './column.js';
import { hashOf, textIn, wordCountAt } from './numbering.js';
import { StoredLists } from './stored-lists.js';

const BUCKET_BITS = 8;

/** A bucket's entries go to the file when they have this many numbers. */
const MOST_IN_BUCKET = 4000;

// An entry of a bucket is three numbers: the text's hash, and the two halves of its place among the stored lists.
const ENTRY_LENGTH = 3;
const HALF = 2 ** 30;

interface Bucket {
  entries: Column;
  spilled: { position: number; length: number }[];
}

/** An occurrence of a text that has occurred before. */
export interface Repeat {
  /** The numbers that were added with this occurrence, and with the first. */
  numbers: Int32Array;
  first: Int32Array;
  /** It may have to be fetched from the file. */
  text(): string;
}

/** The place of each repeat, and in `numbers` its own numbers followed by those of its text's first occurrence. */
interface Found {
  places: number[];
  numbers: Column;
}

/** Tells by its numbers whether an occurrence counts as the first of its text. If not, it can only be a repeat. */
type MayBeFirst = (numbers: Int32Array) => boolean;

export class RepeatedTexts {
  /** For each occurrence, its numbers and then its text. */
  private readonly lists: StoredLists;
  private readonly buckets: Bucket[] = [];

  constructor(
    /** How many numbers each occurrence has. */
    readonly width: number,
    private readonly file?: SpillFile,
  ) {
    this.lists = new StoredLists(file);
  }

  /** Adds an occurrence, whose numbers are in `source` from the index `start` on. Its text comes right after them. */
  add(source: Int32Array, start: number): void {
    const textStart = start + this.width;
    const count = wordCountAt(source, textStart);
    const hash = hashOf(source, textStart, count);
    const place = this.lists.add(source, start, textStart + count);
    const { entries, spilled } = this.bucketOf(hash);
    entries.push(hash);
    entries.push(Math.floor(place / HALF));
    entries.push(place % HALF);
    if (!this.file || entries.length < MOST_IN_BUCKET) return;
    const bytes = new Uint8Array(entries.takeAll().buffer);
    spilled.push({ position: this.file.append(bytes), length: bytes.length });
  }

  private bucketOf(hash: number): Bucket {
    const number = hash >>> (32 - BUCKET_BITS);
    while (this.buckets.length <= number) this.buckets.push({ entries: new Column(), spilled: [] });
    return this.buckets[number] as Bucket;
  }

  private entriesOf({ entries, spilled }: Bucket): Int32Array {
    const all = new Column();
    for (const { position, length } of spilled)
      all.pushRange(new Int32Array((this.file as SpillFile).read(position, length).buffer));
    all.pushRange(entries.slice(0, entries.length));
    return all.takeAll();
  }

  private search(bucket: Bucket, mayBeFirst: MayBeFirst, found: Found): void {
    const { lists, width } = this;
    const entries = this.entriesOf(bucket);
    const placeAt = (at: number): number => HALF * (entries[at + 1] as number) + (entries[at + 2] as number);

    /** Compares two entries with the same hash. If the later is a repeat, it is added to those found. */
    function compare(at: number, earlierAt: number): 'other text' | 'repeat' | 'new first' {
      const own = lists.get(placeAt(at));
      const earlier = lists.get(placeAt(earlierAt));
      if (own.some((word, index) => index >= width && word !== earlier[index])) return 'other text';
      if (!mayBeFirst(earlier)) return 'new first';
      found.places.push(placeAt(at));
      found.numbers.pushRange(own, 0, width);
      found.numbers.pushRange(earlier, 0, width);
      return 'repeat';
    }

    // An open-addressing hash table of the first occurrences. A slot has an entry's index plus 1, or 0 if it is free.
    const slots = new Int32Array(2 ** (32 - Math.clz32(entries.length)));
    const mask = slots.length - 1;
    for (let at = 0; at < entries.length; at += ENTRY_LENGTH) {
      for (let slot = (entries[at] as number) & mask; ; slot = (slot + 1) & mask) {
        const earlierAt = (slots[slot] as number) - 1;
        if (earlierAt >= 0 && entries[earlierAt] !== entries[at]) continue;
        const outcome = earlierAt < 0 ? 'new first' : compare(at, earlierAt);
        if (outcome === 'new first') slots[slot] = at + 1;
        if (outcome !== 'other text') break;
      }
    }
  }

  /** Searches all the texts. Gives a function that goes through the repeats, in the order in which they were added. */
  findRepeats(mayBeFirst: MayBeFirst): () => Generator<Repeat> {
    const found: Found = { places: [], numbers: new Column() };
    for (const bucket of this.buckets) this.search(bucket, mayBeFirst, found);
    const { places } = found;
    const numbers = found.numbers.takeAll();
    const order = Uint32Array.from(places.keys()).sort((a, b) => (places[a] as number) - (places[b] as number));
    const { lists, width } = this;
    return function* () {
      for (const index of order) {
        const start = 2 * width * index;
        yield {
          numbers: numbers.subarray(start, start + width),
          first: numbers.subarray(start + width, start + 2 * width),
          text: () => textIn(lists.get(places[index] as number), width),
        };
      }
    };
  }
}
