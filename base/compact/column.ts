/** A growing array of whole numbers, at four bytes each and outside the heap. An index that was never set holds 0. */
export class Column {
  length = 0;
  private values = new Int32Array(16);

  get(index: number): number {
    return index < this.length ? (this.values[index] as number) : 0;
  }

  private grow(least: number): void {
    const larger = new Int32Array(Math.max(least, 2 * this.values.length));
    larger.set(this.values);
    this.values = larger;
  }

  set(index: number, value: number): void {
    if (index >= this.values.length) this.grow(index + 1);
    this.values[index] = value;
    if (index >= this.length) this.length = index + 1;
  }

  /** Adds a value at the end, and gives its index. */
  push(value: number): number {
    if (this.length === this.values.length) this.grow(0);
    this.values[this.length] = value;
    return this.length++;
  }

  /** Adds the values of an array from `start` up to `end`. */
  pushRange(source: Int32Array, start = 0, end = source.length): void {
    if (this.length + end - start > this.values.length) this.grow(this.length + end - start);
    const { values } = this;
    let at = this.length;
    for (let index = start; index < end; index++) values[at++] = source[index] as number;
    this.length = at;
  }

  slice(start: number, end: number): Int32Array<ArrayBuffer> {
    return this.values.slice(start, end);
  }

  /** Gives all the values, and leaves the column empty. */
  takeAll(): Int32Array<ArrayBuffer> {
    const all = this.slice(0, this.length);
    this.values.fill(0, 0, this.length);
    this.length = 0;
    return all;
  }
}

const PAGE_BITS = 10;
const PAGE_LENGTH = 2 ** PAGE_BITS;

/** Like a `Column`, for indexes that may be high and come in runs. Only the pages that have been set take memory. */
export class SparseColumn {
  private readonly pages: (Int32Array | undefined)[] = [];

  private pageOf(index: number): Int32Array | undefined {
    const number = index >>> PAGE_BITS;
    return number < this.pages.length ? this.pages[number] : undefined;
  }

  get(index: number): number {
    return this.pageOf(index)?.[index & (PAGE_LENGTH - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    const { pages } = this;
    // An array with a long gap would become a slow hash table.
    while (pages.length <= index >>> PAGE_BITS) pages.push(undefined);
    const page = pages[index >>> PAGE_BITS] ?? new Int32Array(PAGE_LENGTH);
    pages[index >>> PAGE_BITS] = page;
    page[index & (PAGE_LENGTH - 1)] = value;
  }
}
