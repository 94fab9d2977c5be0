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
  pushRange(source: ArrayLike<number>, start = 0, end = source.length): void {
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
  private readonly pages = new Map<number, Int32Array>();
  /** The page that was used last, which is most often the next one too. */
  private lastNumber = -1;
  private lastPage?: Int32Array;

  private pageOf(index: number): Int32Array | undefined {
    if (index >>> PAGE_BITS !== this.lastNumber) {
      this.lastNumber = index >>> PAGE_BITS;
      this.lastPage = this.pages.get(this.lastNumber);
    }
    return this.lastPage;
  }

  get(index: number): number {
    return this.pageOf(index)?.[index & (PAGE_LENGTH - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    let page = this.pageOf(index);
    if (!page) {
      page = new Int32Array(PAGE_LENGTH);
      this.pages.set(this.lastNumber, page);
      this.lastPage = page;
    }
    page[index & (PAGE_LENGTH - 1)] = value;
  }
}
