import type { SpillFile } from '../files/spill-file.js';
import { Column } from './column.js';

// These classes give each distinct key a number, counting from 1, so that the rest of the code can store numbers in
// place of keys. A Map would take several times the memory, and holds 16 million keys at most.

const SEED = Math.floor(Math.random() * 2 ** 31);

export function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Open-addressing hash table. Subclasses store and compare the keys. */
abstract class Numbering {
  size = 0;
  /**
   * A slot is two words: a key's hash, and its number or 0 if the slot is free. With the hash at hand, a search seldom
   * has to fetch a key that is not the one it looks for.
   */
  protected slots = new Int32Array(32);

  /** Gives the next number to a key that has just been stored, and doubles the table when it is three quarters full. */
  protected fill(slot: number, hash: number): number {
    const old = this.slots;
    old[slot] = hash;
    old[slot + 1] = ++this.size;
    if (this.size < 0.375 * old.length) return this.size;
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
  private readonly seconds = new Column();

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
    this.firsts.set(this.size + 1, first);
    this.seconds.set(this.size + 1, second);
    return this.fill(slot, hash);
  }

  pairOf(number: number): [number, number] {
    return [this.firsts.get(number), this.seconds.get(number)];
  }
}

const BLOCK_BITS = 20;
const BLOCK_WORDS = 2 ** BLOCK_BITS;
/** These blocks of 4 MB stay in memory. The texts that come first are the ones that are most often asked for again. */
const KEPT_BLOCKS = { first: 6, last: 10 };

/** Some texts in 32-bit words. Each has its length in bytes, and then its UTF-8. */
interface Block {
  words: Int32Array;
  bytes: Buffer;
}

function blockOf(length: number): Block {
  const words = new Int32Array(length);
  return { words, bytes: Buffer.from(words.buffer) };
}

/** Numbers texts. */
export class TextNumbers extends Numbering {
  /** A block that has been moved to the file is its position there. */
  private readonly blocks: (Block | number)[] = [];
  private last = blockOf(0);
  /** The first unused word of the last block. */
  private free = BLOCK_WORDS;
  /** Where each text starts: the index of its block in the high bits, and that of its first word in the low bits. */
  private readonly addresses = new Column();

  /** If a file is given, a large table keeps most of its texts there. */
  constructor(private readonly file?: SpillFile) {
    super();
  }

  private spilled(position: number, length: number): Buffer {
    return (this.file as SpillFile).read(position, length);
  }

  private startBlock(length: number): void {
    const { blocks, file } = this;
    const old = blocks.length - KEPT_BLOCKS.last;
    if (file && old >= KEPT_BLOCKS.first) blocks[old] = file.append((blocks[old] as Block).bytes);
    this.last = blockOf(length);
    blocks.push(this.last);
    this.free = 0;
  }

  /** Whether a number's text is the one in `count` words at the free end of the last block. */
  private isAtEnd(number: number, count: number): boolean {
    const { free, last } = this;
    const address = this.addresses.get(number);
    const block = this.blocks[address >>> BLOCK_BITS] as Block | number;
    const start = address & (BLOCK_WORDS - 1);
    if (typeof block === 'number')
      return this.spilled(block + 4 * start, 4 * count).equals(last.bytes.subarray(4 * free, 4 * (free + count)));
    for (let index = 0; index < count; index++)
      if (block.words[start + index] !== last.words[free + index]) return false;
    return true;
  }

  /** 0 stands for no text. */
  numberOf(text: string | undefined): number {
    if (text === undefined) return 0;
    if (this.free + text.length + 2 > BLOCK_WORDS) this.startBlock(Math.max(BLOCK_WORDS, text.length + 2));
    // The text is written after the last one and compared from there. If it is known, the next text overwrites it.
    const { free, slots } = this;
    const { words, bytes } = this.last;
    const length = bytes.write(text, 4 * (free + 1));
    const count = 1 + ((length + 3) >> 2);
    for (let at = 4 * (free + 1) + length; at & 3; at++) bytes[at] = 0;
    words[free] = length;
    let hash = SEED;
    for (let index = free; index < free + count; index++) hash = mixed(hash, words[index] as number);

    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let number = slots[slot + 1]; number; number = slots[slot + 1]) {
      if (slots[slot] === hash && this.isAtEnd(number, count)) return number;
      slot = (slot + 2) & mask;
    }
    this.addresses.set(this.size + 1, ((this.blocks.length - 1) << BLOCK_BITS) | free);
    this.free += count;
    return this.fill(slot, hash);
  }

  textOf(number: number): string {
    if (number === 0) return '';
    const address = this.addresses.get(number);
    const block = this.blocks[address >>> BLOCK_BITS] as Block | number;
    const start = address & (BLOCK_WORDS - 1);
    const first = 4 * (start + 1);
    if (typeof block !== 'number') return block.bytes.toString('utf8', first, first + (block.words[start] as number));
    const length = this.spilled(block + 4 * start, 4).readInt32LE();
    return this.spilled(block + first, length).toString();
  }
}
