// Hands many rows to DuckDB through a CSV file. Any thread can write one, and DuckDB reads several at a time.
import { appendFileSync } from 'node:fs';
import { sqlPath } from './database.js';
import type { Field } from './sql-files.js';
import type { ColumnDefinition } from './table-definitions.js';

/** A file that has been written. `longestRow` is in bytes. */
export interface WrittenRows {
  path: string;
  longestRow: number;
}

const [COMMA, QUOTE, LINE_FEED, ZERO] = [0x2c, 0x22, 0x0a, 0x30];

const LARGEST_INTEGER = 0x7fffffff;

const WRITTEN_AT_ONCE = 1 << 17;
const MOST_BYTES_PER_CHARACTER = 3;

/** Rows go straight into bytes, since joined strings would keep the garbage collector busy. */
export class RowFile {
  private bytes = Buffer.allocUnsafe(2 * WRITTEN_AT_ONCE);
  private end = 0;
  private longestRow = 0;

  constructor(
    private readonly path: string,
    private readonly columns: readonly string[],
  ) {}

  /** The row has its values by the names of the columns. One that is left out is null. */
  add(row: Readonly<Record<string, Field | undefined>>): void {
    const start = this.end;
    for (const column of this.columns) {
      const value = row[column];
      if (value !== undefined && value !== null) this.addValue(value);
      this.bytes[this.end++] = COMMA;
    }
    this.bytes[this.end - 1] = LINE_FEED;
    this.longestRow = Math.max(this.longestRow, this.end - start);
    if (this.end > WRITTEN_AT_ONCE) this.write();
  }

  private addValue(value: NonNullable<Field>): void {
    if (typeof value === 'string') this.addText(value);
    else if (typeof value === 'number' && value === (value & LARGEST_INTEGER)) this.addDigits(value);
    else this.addText(typeof value === 'object' ? JSON.stringify(value) : String(value));
  }

  private addDigits(number: number): void {
    if (number > 9) this.addDigits((number / 10) | 0);
    this.bytes[this.end++] = ZERO + (number % 10);
  }

  /** A text is always in quotes, which tells an empty one from a null. */
  private addText(text: string): void {
    // The room that is left after a text is enough for the rest of its row's numbers.
    const room = this.end + text.length * MOST_BYTES_PER_CHARACTER + WRITTEN_AT_ONCE / 2;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], room);
    this.bytes[this.end++] = QUOTE;
    this.end += this.bytes.write(text.includes('"') ? text.replaceAll('"', '""') : text, this.end);
    this.bytes[this.end++] = QUOTE;
  }

  private write(): void {
    appendFileSync(this.path, this.bytes.subarray(0, this.end));
    this.end = 0;
  }

  close(): WrittenRows {
    this.write();
    return { path: this.path, longestRow: this.longestRow };
  }
}

/** DuckDB's default is 32 MB for each file that it has open. */
const LEAST_BUFFER_BYTES = 1 << 20;

/**
 * A query of the files' rows, in order. It has the columns, as text or lists that an insert casts to their types, and
 * `file_index`, the place of the row's file in `files`.
 */
export function rowsInFiles(files: readonly WrittenRows[], columns: readonly ColumnDefinition[]): string {
  const longestRow = files.reduce((longest, file) => Math.max(longest, file.longestRow), 0);
  const buffer = LEAST_BUFFER_BYTES + longestRow;
  const options = [
    `columns = {${columns.map(({ name }) => `"${name}": varchar`)}}`,
    `delim = ',', quote = '"', escape = '"', new_line = '\\n', allow_quoted_nulls = false`,
    'header = false, auto_detect = false, hive_partitioning = false',
    `max_line_size = ${buffer}, buffer_size = ${buffer}`,
    // To start in the middle of a file, DuckDB would have to guess which line breaks are inside quotes.
    'parallel = false',
  ];
  const values = columns.map(({ name, type }) =>
    type.endsWith('[]') ? `from_json("${name}", '"${type}"') as "${name}"` : `"${name}"`,
  );
  return `select ${values}, file_index from read_csv([${files.map(({ path }) => sqlPath(path))}], ${options})`;
}
