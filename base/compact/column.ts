/** A growing array of whole numbers, at four bytes each and outside the heap. An index that was never set holds 0. */
export class Column {
  length = 0;
  private values = new Int32Array(16);

  get(index: number): number {
    return index < this.length ? (this.values[index] as number) : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.values.length) {
      const larger = new Int32Array(Math.max(index + 1, 2 * this.values.length));
      larger.set(this.values);
      this.values = larger;
    }
    this.values[index] = value;
    if (index >= this.length) this.length = index + 1;
  }

  /** Adds a value at the end, and gives its index. */
  push(value: number): number {
    this.set(this.length, value);
    return this.length - 1;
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
