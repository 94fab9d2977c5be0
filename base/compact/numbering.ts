import type { SpillFile } from '../files/spill-file.js';
import { Column, SparseColumn } from './column.js';

// These classes give each distinct key a number, counting from 1, so that the rest of the code can store numbers in
// place of keys. A Map would take several times the memory, and holds 16 million keys at most.

const SEED = (Math.random() * 2 ** 30) | 0;

export function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** From this length, a table's array is filled further before it doubles. */
const LARGE_TABLE = 2 ** 23;

/** Open-addressing hash table. Subclasses store and compare the keys. */
abstract class Numbering {
  size = 0;
  /**
   * A slot is two words: a key's hash, and its number or 0 if the slot is free. With the hash at hand, a search seldom
   * has to fetch a key that is not the one it looks for.
   */
  protected slots = new Int32Array(32);

  private filled = 0;

  /** Gives the next number to a key that has just been stored, and doubles the table when it is too full. */
  protected fill(slot: number, hash: number): number {
    const old = this.slots;
    old[slot] = hash;
    old[slot + 1] = ++this.size;
    // A search is quicker in a table that is half empty, but a large one must save its memory.
    if (++this.filled < (old.length < LARGE_TABLE ? 0.25 : 0.375) * old.length) return this.size;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let free = (old[from] as number) & mask;
      while (slots[free + 1] !== 0) free = (free + 2) & mask;
      slots[free] = old[from] as number;
      slots[free + 1] = old[from + 1] as number;
    }
    this.slots = slots;
    return this.size;
  }
}

/** Numbers pairs of whole numbers. */
export class PairNumbers extends Numbering {
  private readonly firsts = new Column();
  protected readonly seconds = new Column();

  protected store(first: number, second: number): void {
    this.firsts.set(this.size + 1, first);
    this.seconds.set(this.size + 1, second);
  }

  numberOf(first: number, second: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    const hash = mixed(mixed(SEED, first), second);
    let slot = hash & mask;
    for (let number = slots[slot + 1]; number; number = slots[slot + 1]) {
      if (slots[slot] === hash && this.firsts.get(number) === first && this.seconds.get(number) === second)
        return number;
      slot = (slot + 2) & mask;
    }
    this.store(first, second);
    return this.fill(slot, hash);
  }

  pairOf(number: number): [number, number] {
    return [this.firsts.get(number), this.seconds.get(number)];
  }
}

/**
 * Quicker where the first halves come in runs and are mostly in only one pair, since the earliest pair of each is not
 * hashed. Each first half that is far from the others takes 4 kB.
 */
export class ClusteredPairNumbers extends PairNumbers {
  private readonly earliest = new SparseColumn();

  override numberOf(first: number, second: number): number {
    const place = first < 0 ? -2 * first - 1 : 2 * first;
    const earliest = this.earliest.get(place);
    if (earliest > 0) return this.seconds.get(earliest) === second ? earliest : super.numberOf(first, second);
    this.store(first, second);
    this.earliest.set(place, ++this.size);
    return this.size;
  }
}

const BLOCK_BITS = 20;
const BLOCK_WORDS = 2 ** BLOCK_BITS;
/** Most tables are small, so the first block has this many words. Each is twice the last, up to `BLOCK_WORDS`. */
const FIRST_BLOCK_WORDS = 2 ** 12;
/** These blocks stay in memory. The texts that come first are the ones that are most often asked for again. */
const KEPT_BLOCKS = { first: 12, last: 3 };

/** Some texts in 32-bit words. Each has its length in bytes, and then its UTF-8, filled up with zeros. */
interface Block {
  words: Int32Array;
  bytes: Buffer;
}

function blockOf(length: number): Block {
  const words = new Int32Array(length);
  return { words, bytes: Buffer.from(words.buffer) };
}

/** How many words the text has that starts at an index. */
export const wordCountAt = (words: Int32Array, start: number): number => 1 + (((words[start] as number) + 3) >> 2);

/** The text that starts at an index. */
export const textIn = (words: Int32Array, start: number): string =>
  Buffer.from(words.buffer, words.byteOffset + 4 * (start + 1), words[start]).toString();

/** Every other word goes into a second hash, so that the processor can work on both at once. */
export function hashOf(words: Int32Array, start: number, count: number): number {
  let first = SEED | 0;
  let second = mixed(~SEED, words[start + count - 1] as number);
  for (let index = start; index < start + count - 1; index += 2) {
    first = mixed(first, words[index] as number);
    second = mixed(second, words[index + 1] as number);
  }
  return mixed(mixed(first, second), count);
}

/** Numbers texts. */
export class TextNumbers extends Numbering {
  /** A block that has been moved to the file is its position there. */
  private readonly blocks: (Block | number)[] = [];
  private last = blockOf(0);
  /** The first unused word of the last block. */
  private free = 0;
  /** Where each text starts: the index of its block in the high bits, and that of its first word in the low bits. */
  private readonly addresses = new Column();
  /** The numbers up to this one are those of `base`. */
  private readonly before: number;

  constructor(
    /** If this is given, a large table keeps most of its texts there. */
    private readonly file?: SpillFile,
    /** A table to build on: the texts that it has now keep their numbers here. It must have no base itself. */
    private readonly base?: TextNumbers,
  ) {
    super();
    this.before = base?.size ?? 0;
  }

  private makeRoom(count: number): void {
    const { blocks, file, last } = this;
    if (this.free + count <= Math.min(last.words.length, BLOCK_WORDS)) return;
    const old = blocks.length - KEPT_BLOCKS.last;
    if (file && old >= KEPT_BLOCKS.first) blocks[old] = file.append((blocks[old] as Block).bytes);
    this.last = blockOf(Math.max(count, Math.min(FIRST_BLOCK_WORDS * 2 ** blocks.length, BLOCK_WORDS)));
    blocks.push(this.last);
    this.free = 0;
  }

  /** The block that has a text. For one in the file it is a copy, with the text at its start. */
  private blockAt(address: number): Block {
    const block = this.blocks[address >>> BLOCK_BITS] as Block | number;
    if (typeof block !== 'number') return block;
    const file = this.file as SpillFile;
    const position = block + 4 * (address & (BLOCK_WORDS - 1));
    const count = wordCountAt(new Int32Array(file.read(position, 4).buffer), 0);
    const bytes = file.read(position, 4 * count);
    return { words: new Int32Array(bytes.buffer), bytes };
  }

  /** Where a text starts in the block that `blockAt` gives. */
  private startAt(address: number): number {
    return typeof this.blocks[address >>> BLOCK_BITS] === 'number' ? 0 : address & (BLOCK_WORDS - 1);
  }

  private isAt(address: number, words: Int32Array, start: number, count: number): boolean {
    const own = this.blockAt(address).words;
    const ownStart = this.startAt(address);
    for (let index = 0; index < count; index++) if (own[ownStart + index] !== words[start + index]) return false;
    return true;
  }

  /** The slot that has a text, or else the free one where it belongs. */
  private slotOf(hash: number, words: Int32Array, start: number, count: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let number = slots[slot + 1]; number; number = slots[slot + 1]) {
      if (slots[slot] === hash && this.isAt(this.addresses.get(number), words, start, count)) break;
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  /** Numbers the text that has been written after the last one. If it is known, the next text overwrites it. */
  private numberOfLast(): number {
    const { free, base } = this;
    const { words } = this.last;
    const count = wordCountAt(words, free);
    const hash = hashOf(words, free, count);

    const inBase = base ? (base.slots[base.slotOf(hash, words, free, count) + 1] as number) : 0;
    if (inBase > 0 && inBase <= this.before) return inBase;
    const slot = this.slotOf(hash, words, free, count);
    const known = this.slots[slot + 1] as number;
    if (known > 0) return this.before + known;
    this.addresses.set(this.size + 1, ((this.blocks.length - 1) << BLOCK_BITS) | free);
    this.free += count;
    return this.before + this.fill(slot, hash);
  }

  /** 0 stands for no text. */
  numberOf(text: string | undefined): number {
    if (text === undefined) return 0;
    this.makeRoom(text.length + 2);
    const { free } = this;
    const { words, bytes } = this.last;
    const length = bytes.write(text, 4 * (free + 1));
    for (let at = 4 * (free + 1) + length; at & 3; at++) bytes[at] = 0;
    words[free] = length;
    return this.numberOfLast();
  }

  /** The number of a text that `copyWords` has written from the index `start` on. */
  numberOfWords(source: Int32Array, start: number): number {
    const count = wordCountAt(source, start);
    this.makeRoom(count);
    const { free } = this;
    const { words } = this.last;
    for (let index = 0; index < count; index++) words[free + index] = source[start + index] as number;
    return this.numberOfLast();
  }

  /** Adds a text to a column, in a form that another table can take without decoding it. */
  copyWords(number: number, column: Column): void {
    const table = this.base && number <= this.before ? this.base : this;
    const address = table.addresses.get(number - table.before);
    const { words } = table.blockAt(address);
    const start = table.startAt(address);
    column.pushRange(words, start, start + wordCountAt(words, start));
  }

  textOf(number: number): string {
    if (number <= this.before) return this.base?.textOf(number) ?? '';
    const address = this.addresses.get(number - this.before);
    return textIn(this.blockAt(address).words, this.startAt(address));
  }
}
