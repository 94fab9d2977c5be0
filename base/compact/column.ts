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
