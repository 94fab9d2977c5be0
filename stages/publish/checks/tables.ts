import { defineSchema } from '../../../base/create-tables.js';
import type { Database } from '../../../base/database.js';
import { readSchema } from '../../../base/table-definitions.js';

/** Makes the empty tables that the checks before publishing read: legs, allowed refusals and limits. */
export async function defineCheckTables(database: Database): Promise<void> {
  await defineSchema(database, readSchema('schemas/published.sql'));
  await database.runFile('stages/publish/checks/tables.sql');
}
