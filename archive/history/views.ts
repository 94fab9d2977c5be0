import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { historyIn, TABLES } from './folder.js';

/** Shows the history as `history.*`, and says whether there is any. */
export async function attachHistory(database: Database, work: string): Promise<boolean> {
  const history = historyIn(work);
  if (history.files('dumps').length === 0) return false;
  const tables = TABLES.map((table) => `create view history.${table} as from ${history.scan(history.files(table))};`);
  await database.run(`create schema history; ${tables.join('')} ${readSql('archive/history/views.sql')}`);
  return true;
}
