// A history of format 1 kept each dump's whole listing in legs/, beside its record in dumps/.
import type { Database } from '../../base/database.js';
import { selectColumns, storedColumns } from './columns.js';
import type { HistoryFolder } from './folder.js';
import { addDump } from './write.js';

export const hasFormat1 = (history: HistoryFolder): boolean => history.files('legs').length > 0;

/** Adds each such dump as if it were new, so that the next fold takes it in. If it is killed, it can be run again. */
export async function migrateFormat1(database: Database, history: HistoryFolder): Promise<void> {
  for (const legs of history.files('legs')) {
    const record = legs.replace('legs', 'dumps');
    if (history.has(record)) {
      const listing = selectColumns(storedColumns('listings'), history.scan([legs]));
      await database.run(`
        create or replace temp view old_record as from ${history.scan([record])};
        create or replace temp table listing as ${listing}`);
      await database.runFile('archive/history/record/facts_table.sql');
      await database.runFile('archive/history/record/from_format_1.sql');
      await addDump(database, history, record);
    }
    history.remove(legs);
  }
}
