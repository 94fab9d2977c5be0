// A file with a JSON value on each line. A last line without its newline was cut off by a kill or a full disk.
import { closeSync, fstatSync, fsyncSync, openSync, readSync, truncateSync, writeFileSync } from 'node:fs';

const NEWLINE = 0x0a;

export const toJsonLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** The values on the whole lines. */
export function* parseJsonLines<Value>(bytes: Buffer): Generator<Value> {
  for (let start = 0, end = bytes.indexOf(NEWLINE); end >= 0; start = end + 1, end = bytes.indexOf(NEWLINE, start))
    yield JSON.parse(bytes.toString('utf8', start, end));
}

function lengthOfWholeLines(file: number, size: number): number {
  const block = Buffer.alloc(4096);
  for (let end = size; end > 0; end -= block.length) {
    const start = Math.max(0, end - block.length);
    const last = block.subarray(0, readSync(file, block, 0, end - start, start)).lastIndexOf(NEWLINE);
    if (last >= 0) return start + last + 1;
  }
  return 0;
}

/** Adds values after the last whole line, and flushes them. The caller must be the file's only writer. */
export function appendJsonLines(path: string, values: readonly unknown[]): void {
  const file = openSync(path, 'a+');
  try {
    const { size } = fstatSync(file);
    const whole = lengthOfWholeLines(file, size);
    // Windows does not let a file be shortened through a handle that appends.
    if (whole < size) truncateSync(path, whole);
    writeFileSync(file, toJsonLines(values));
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
