import type { Kind } from '../../settings/kinds.js';

/** A column of a table that a person types: how its cells are read, and how to recognise it under another heading. */
export interface Column<Value> extends Kind<Value> {
  /** A sentence for the message on a cell that `parse` refused, if there is more to say than `expects`. */
  advice?(cell: string): string | undefined;
  /** How to read the column, given all its filled cells, where some cells change what others may mean. */
  given?(cells: string[]): Column<Value>;
  /** Matches a word in another heading for this column, in lower case, such as "days" for `weekdays`. */
  otherHeadings?: RegExp;
  /** Whether the filled cells of an unknown column look like this column's. */
  looksLike?(cells: string[]): boolean;
  /** Whether a heading could be one of several that share this column's job, as "Mon" is in a grid of weekdays. */
  isHeadingOfPart?(heading: string): boolean;
  /** Whether the next cell holds the rest of this column's cell, as when Mon,Wed is saved without quotes. */
  continuesIn?(cell: string, next: string): boolean;
}

export type Columns = Record<string, Column<unknown>>;

/** A row's values, by column. */
export type Values<Of extends Columns> = {
  [Name in keyof Of]: Of[Name] extends Kind<infer Value> ? Value : never;
};

/** Whether at least half of the cells pass a test. A few typing mistakes must not hide what a column is. */
export const mostly = (cells: string[], test: (cell: string) => unknown): boolean =>
  2 * cells.filter(test).length >= cells.length;

/** A `looksLike` for a column whose values have a pattern that little else has. */
export const mostlyMatching =
  (pattern: RegExp) =>
  (cells: string[]): boolean =>
    mostly(cells, (cell) => pattern.test(cell));
