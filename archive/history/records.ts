// Reads the records of a history's dumps. A record has a dump's name, time and other facts, and the digest of its legs.
import type { Database } from '../../base/database.js';
import type { RowOf } from '../../base/sql-files.js';
import { selectColumns, storedColumns } from './columns.js';
import type { HistoryFolder } from './folder.js';

/** A record, with the file that it is in now. */
export type Recorded = RowOf<'archive/history/records.sql'> & { file: string };

/** A dump that counts in the history. */
export type DumpRecord = RowOf<'archive/history/dumps_in_order.sql'>;

/** Makes the table `recorded_dumps`, and gives its rows. */
export async function loadRecords(database: Database, history: HistoryFolder): Promise<Recorded[]> {
  await history.showFiles(database, 'dumps', history.files('dumps'));
  const added = selectColumns(storedColumns('dumps'), history.rowsOf('dumps', history.files('_new_dumps')));
  await database.run(`create or replace temp view new_dumps as ${added}`);
  await database.runFile('archive/history/recorded_dumps.sql');
  return (await database.rowsOf('archive/history/records.sql')).map((record) => ({
    ...record,
    file: record.is_new ? history.newRecordFile(record.dump) : history.recordFile(record.dump, record.dump_date),
  }));
}

/**
 * Makes the table `history_dumps` from the loaded records, and gives its dumps in the order of time. With
 * `asLastFolded`, they are the dumps of the last fold, without what has been added or redone since.
 */
export async function loadDumps(
  database: Database,
  { forgotten = [] as string[], asLastFolded = false } = {},
): Promise<DumpRecord[]> {
  await database.runFile('archive/history/history_dumps.sql', { forgotten, as_last_folded: asLastFolded });
  return database.rowsOf('archive/history/dumps_in_order.sql');
}
