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
  /** Each slot has the number of a key, or 0 if it is free. */
  protected slots = new Int32Array(16);

  protected abstract hashOf(number: number): number;

  /** Gives the next number to a key that has just been stored, and doubles the table when it is two thirds full. */
  protected fill(slot: number): number {
    this.slots[slot] = ++this.size;
    if (this.size * 1.5 < this.slots.length) return this.size;
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let number = 1; number <= this.size; number++) {
      let free = this.hashOf(number) & mask;
      while (slots[free] !== 0) free = (free + 1) & mask;
      slots[free] = number;
    }
    this.slots = slots;
    return this.size;
  }
}

/** Numbers pairs of whole numbers. */
export class PairNumbers extends Numbering {
  private readonly firsts = new Column();
  private readonly seconds = new Column();

  protected hashOf(number: number): number {
    return mixed(mixed(SEED, this.firsts.get(number)), this.seconds.get(number));
  }

  numberOf(first: number, second: number): number {
    const mask = this.slots.length - 1;
    let slot = mixed(mixed(SEED, first), second) & mask;
    for (let number = this.slots[slot]; number; number = this.slots[slot]) {
      if (this.firsts.get(number) === first && this.seconds.get(number) === second) return number;
      slot = (slot + 1) & mask;
    }
    this.firsts.set(this.size + 1, first);
    this.seconds.set(this.size + 1, second);
    return this.fill(slot);
  }

  pairOf(number: number): [number, number] {
    return [this.firsts.get(number), this.seconds.get(number)];
  }
}

const BLOCK_BITS = 20;
const BLOCK_WORDS = 2 ** BLOCK_BITS;

/** Numbers texts. They are kept in blocks of 32-bit words: a text's hash, its length in bytes, and then its UTF-8. */
export class TextNumbers extends Numbering {
  private readonly blocks: { words: Int32Array; bytes: Buffer }[] = [];
  /** Where each text starts: the index of its block in the high bits, and that of its first word in the low bits. */
  private readonly addresses = new Column();
  /** The first unused word of the last block. */
  private free = BLOCK_WORDS;

  private blockOf(address: number): { words: Int32Array; bytes: Buffer } {
    return this.blocks[address >>> BLOCK_BITS] as { words: Int32Array; bytes: Buffer };
  }

  protected hashOf(number: number): number {
    const address = this.addresses.get(number);
    return this.blockOf(address).words[address & (BLOCK_WORDS - 1)] as number;
  }

  /** 0 stands for no text. */
  numberOf(text: string | undefined): number {
    if (text === undefined) return 0;
    if (this.free + text.length + 3 > BLOCK_WORDS) {
      const words = new Int32Array(Math.max(BLOCK_WORDS, text.length + 3));
      this.blocks.push({ words, bytes: Buffer.from(words.buffer) });
      this.free = 0;
    }
    // The text is written after the last one and compared from there. If it is known, the next text overwrites it.
    const start = this.free;
    const address = ((this.blocks.length - 1) << BLOCK_BITS) | start;
    const { words, bytes } = this.blockOf(address);
    const length = bytes.write(text, 4 * (start + 2));
    const count = 2 + ((length + 3) >> 2);
    for (let at = 4 * (start + 2) + length; at & 3; at++) bytes[at] = 0;
    let hash = SEED;
    for (let index = 2; index < count; index++) hash = mixed(hash, words[start + index] as number);
    words[start] = hash;
    words[start + 1] = length;

    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (let number = this.slots[slot]; number; number = this.slots[slot]) {
      const other = this.addresses.get(number);
      const otherWords = this.blockOf(other).words;
      const otherStart = other & (BLOCK_WORDS - 1);
      let same = 0;
      while (same < count && otherWords[otherStart + same] === words[start + same]) same++;
      if (same === count) return number;
      slot = (slot + 1) & mask;
    }
    this.free += count;
    this.addresses.set(this.size + 1, address);
    return this.fill(slot);
  }

  textOf(number: number): string {
    if (number === 0) return '';
    const address = this.addresses.get(number);
    const { words, bytes } = this.blockOf(address);
    const start = address & (BLOCK_WORDS - 1);
    return bytes.toString('utf8', 4 * (start + 2), 4 * (start + 2) + (words[start + 1] as number));
  }
}
