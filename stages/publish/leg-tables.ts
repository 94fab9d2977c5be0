// Publishing compares deliveries by their legs. This makes the table of a delivery's legs, as published/ keeps it.
// A delivery is a NeTEx zip, and a leg is one take-off and landing on one date. The empty table published_legs gives
// the columns. The stores are the databases `source`, with the input's rows, and `target`, with the timetable.

import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { readSchema } from '../../base/table-definitions.js';
import { attachTimetableFile } from '../import/attach-file.js';

async function createLegTable(database: Database, table: string, query: string): Promise<void> {
  await defineSchema(database, readSchema('schemas/published.sql'));
  await database.run(`
    create table ${table} as from published_legs;
    insert into ${table} by name ${query}`);
}

/** Makes a table of the legs in the attached stores, with those that the feed marks as cancelled. */
export async function tableLegsOfStores(database: Database, table: string): Promise<void> {
  const flying = readSql('stages/publish/take_offs.sql');
  const cancelled = readSql('stages/publish/cancelled_take_offs.sql');
  await createLegTable(database, table, `from ((${flying}) union all by name (${cancelled})) order by all`);
}

/** Makes a table of the legs in a delivery. No stores may be attached, since it is read into stores of its own. */
export async function tableLegsOfZip(database: Database, table: string, zip: string): Promise<void> {
  try {
    await attachTimetableFile(database, zip);
    await createLegTable(database, table, readSql('stages/publish/take_offs.sql'));
  } finally {
    await database.run('detach database if exists source; detach database if exists target');
  }
}
