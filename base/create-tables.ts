// Creates the tables of a schema file in a database, and stores their comments there.
import { type Database, sqlString } from './database.js';
import { allTables, type Schema, type TableDefinition } from './table-definitions.js';

/** Creates the tables, empty, in place of any that are there, and then the views and macros. */
export const defineSchema = (database: Database, { tables, rest }: Schema): Promise<void> =>
  database.run(`begin; ${tables.map(({ create }) => create).join('\n')} ${rest}\ncommit;`);

/** Makes a schema of small tables in memory, with their comments and these rows. */
export async function defineWithRows(
  database: Database,
  name: string,
  schema: Schema,
  rows: Record<string, object[]>,
): Promise<void> {
  await database.run(`create schema ${name}`);
  await defineSchema(database, { ...schema, rest: schema.rest + schema.tables.map(commentsOn).join('') });
  for (const [table, some] of Object.entries(rows)) await database.insert(`memory.${name}.${table}`, some);
}

/** SQL that stores the comment above a table, and beside each column, for those who query the store. */
export const commentsOn = ({ name, about, columns }: TableDefinition): string =>
  [
    `comment on table ${name} is ${sqlString(about)};`,
    ...columns.map((column) => `comment on column ${name}.${column.name} is ${sqlString(column.about)};`),
  ].join('\n');

/** SQL that stores the comments of each table of a store that has none yet. */
export async function commentsFor(database: Database, store: string): Promise<string> {
  const bare = await database.texts(
    `select concat(database_name, '.', table_name) from duckdb_tables where database_name = ${sqlString(store)} and comment is null`,
  );
  if (bare.length === 0) return '';
  const tables = allTables().filter(({ name }) => bare.includes(name));
  return `begin; ${tables.map(commentsOn).join('\n')} commit;`;
}
