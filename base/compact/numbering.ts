import { Column } from './column.js';

// These number millions of keys from 1, exactly. A Map would take several times the memory, and holds 16 million at most.

const SEED = Math.floor(Math.random() * 2 ** 31);

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A hash table of numbers, which leaves it to its heir to store and compare the keys. */
abstract class Numbering {
  size = 0;
  protected slots = new Int32Array(16);

  protected abstract hashOf(number: number): number;

  /** Puts the next number in a free slot, once its key is stored. */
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

/** The texts are kept as UTF-8, each after its hash and its length, in blocks that are never moved. */
export class TextNumbers extends Numbering {
  private readonly blocks: { words: Int32Array; bytes: Buffer }[] = [];
  /** A block's index and a word in it, as one unsigned number. */
  private readonly addresses = new Column();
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
    // The text is written where it would be kept, and compared from there.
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
    const [{ words, bytes }, start] = [this.blockOf(address), address & (BLOCK_WORDS - 1)];
    return bytes.toString('utf8', 4 * (start + 2), 4 * (start + 2) + (words[start + 1] as number));
  }
}
