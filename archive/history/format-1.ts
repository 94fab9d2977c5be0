// Migrates a backfill's history folder from format 1. That format had two files for each dump: its listing (all of its
// legs) in legs/, and its record (its name, time and other facts) in dumps/.
import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { selectColumns, storedColumns } from './columns.js';
import type { HistoryFolder } from './folder.js';
import { ALL_VALUES, unreadable } from './unreadable.js';
import { addDump } from './write.js';

export const hasFormat1 = (history: HistoryFolder): boolean => history.files('legs').length > 0;

/**
 * Adds each dump of format 1 as if it were new. The next fold, which turns listings into changes, then takes it in.
 * A dump's old files are removed last, so a migration that is killed can be run again. If one of the two is lost or
 * damaged, the other stays, and examine.ts reports it.
 */
export async function migrateFormat1(database: Database, history: HistoryFolder): Promise<void> {
  for (const legs of history.files('legs')) {
    const record = legs.replace('legs', 'dumps');
    if (!history.has(record)) {
      if (history.has(`_new_dumps/${basename(record)}`)) history.remove(legs);
      continue;
    }
    const damaged: string[] = [];
    for (const file of [record, legs]) damaged.push(...(await unreadable(database, history, [file], ALL_VALUES)));
    if (damaged.length > 0) continue;
    const listing = selectColumns(storedColumns('listings'), history.rowsOf('listings', [legs]));
    await database.run(`
      create or replace temp view old_record as from ${history.scan([record])};
      create or replace temp table listing as ${listing}`);
    await database.runFile('archive/history/record/facts_table.sql');
    await database.runFile('archive/history/record/from_format_1.sql');
    // addDump reads the temporary tables that the statements above have filled.
    await addDump(database, history);
    history.remove(record);
    history.remove(legs);
  }
}
