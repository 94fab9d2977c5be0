import { defineSchema } from '../../../base/create-tables.js';
import type { Database } from '../../../base/database.js';
import { readSchema } from '../../../base/table-definitions.js';

/** Makes the tables that the checks read, empty. */
export async function defineCheckTables(database: Database): Promise<void> {
  await defineSchema(database, readSchema('schemas/published.sql'));
  await database.runFile('stages/publish/checks/tables.sql');
}
