import type { Field } from '../../../base/database.js';
import type { ReadNode } from './read-node.js';

export type Row = Record<string, Field | undefined>;

/** Where the rows of one file go. */
export interface RowSink {
  /** To a table of schemas/netex.sql, named without its prefix, or to `places`. The file is filled in. */
  add(table: string, row: Row): void;
  nextRowId(): number;
  /** Gives what `make` gave the last time that this file had the same content. */
  once<Value>(content: string, make: () => Value): Value;
}

/** The rows that each kind of element gives. One that returns false has not taken the element. */
export type Extractors = Record<string, (node: ReadNode, sink: RowSink) => unknown>;
