// Reads a batch, which is some consecutive files of a delivery, into a file of rows for each source table.
// A batch depends on no other, so any thread can read it.
import { join } from 'node:path';
import type { Member } from '../../../base/files/member.js';
import { RowFile, type WrittenRows } from '../../../base/row-file.js';
import type { Report } from '../../../base/thread-pool.js';
import type { NotCarried } from '../../not-carried.js';
import { readFile } from './read-file.js';
import type { Row, RowSink } from './sink.js';
import { type LowerVersions, type SeveralVersions, Versions } from './versions.js';

export interface Batch {
  /** Its place in the delivery, from 1. */
  number: number;
  /** The places of its files among the bundle's `members`. */
  indexes: number[];
  size: number;
}

/** What all the batches of a delivery are read with. It is plain data, of which each thread gets a copy. */
export interface Reading {
  /** The path of the delivery. */
  path: string;
  /** The names of the bundle's `members`, by which a worker finds the same files. */
  names: string[];
  /** The folder for the files of rows. */
  folder: string;
  /** The columns of each table, by the name that `RowSink.add` is given. */
  columns: Map<string, string[]>;
  lowerVersions?: LowerVersions;
}

export interface ReadBatch {
  /** By the same names. A table without rows has no file. */
  files: Map<string, WrittenRows>;
  rows: number;
  /** Each batch counts its row ids from 1, and this is its last. */
  rowIds: number;
  /** Whether some position does not say which of its numbers is the latitude. */
  hasLooseAxes: boolean;
  /** How many elements of each kind the reader had no use for. */
  notCarried: NotCarried;
  severalVersions: SeveralVersions;
}

/**
 * `RowSink.once` lets equal things in a file, such as two equal validity conditions, share their rows.
 * It remembers this many of them. To forget one only costs a second row.
 */
const MOST_REMEMBERED = 10_000;

const ROWS_PER_REPORT = 10_000;

/** `members` are those of the whole bundle. `report` is told how many more rows have been read. */
export async function readBatch(batch: Batch, members: Member[], reading: Reading, report: Report): Promise<ReadBatch> {
  const rowFiles = new Map<string, RowFile>();
  const notCarried: NotCarried = new Map();
  const versions = new Versions(reading.lowerVersions);
  let rows = 0;
  let reported = 0;
  let rowIds = 0;
  let hasLooseAxes = false;

  function newRowFile(table: string): RowFile {
    const columns = reading.columns.get(table);
    if (!columns) throw new Error(`There is no source table for ${table}.`);
    const rowFile = new RowFile(join(reading.folder, `${table}-${batch.number}.csv`), columns);
    rowFiles.set(table, rowFile);
    return rowFile;
  }

  function reportRows(): void {
    report(rows - reported);
    reported = rows;
  }

  for (const index of batch.indexes) {
    const member = members[index] as Member;
    const made = new Map<string, unknown>();
    const sink: RowSink = {
      add(table: string, row: Row): void {
        row.file = member.name;
        (rowFiles.get(table) ?? newRowFile(table)).add(row);
        hasLooseAxes ||= row.axis_order !== undefined;
        if (++rows % ROWS_PER_REPORT === 0) reportRows();
      },
      nextRowId: () => ++rowIds,
      nextTextId: () => `${batch.number}.${++rowIds}`,
      once<Value>(content: string, make: () => Value): Value {
        if (made.size > MOST_REMEMBERED) made.clear();
        if (!made.has(content)) made.set(content, make());
        return made.get(content) as Value;
      },
    };
    await readFile(member, sink, notCarried, versions);
    reportRows();
  }
  const files = new Map([...rowFiles].map(([table, rowFile]) => [table, rowFile.close()]));
  return { files, rows, rowIds, hasLooseAxes, notCarried, severalVersions: versions.several };
}
