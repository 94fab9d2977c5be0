// What the reader of each kind of NeTEx element is given, and what it must do.
import type { Field } from '../../../base/database.js';
import type { ReadNode } from './read-node.js';

/** Values by the names of their columns. A column that is left out is null. */
export type Row = Record<string, Field | undefined>;

/** Where the rows of one file go. */
export interface RowSink {
  /** Adds a row to a source table, such as `lines` for source.netex_lines. The sink fills in the column `file`. */
  add(table: string, row: Row): void;
  /** A number for a column whose name ends in `row_id`. Once it is stored, nothing else in the delivery has it. */
  nextRowId(): number;
  /** A text that nothing else in the delivery has. */
  nextTextId(): string;
  /** Calls `make` the first time that a file has this `content`, and gives the same result for each repeat. */
  once<Value>(content: string, make: () => Value): Value;
}

/** Adds the rows for one element. It returns false if it cannot use the element, which then counts as not carried. */
export type Extractor = (node: ReadNode, sink: RowSink) => unknown;

/** By the name of the element. */
export type Extractors = Record<string, Extractor>;
