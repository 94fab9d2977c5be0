// Brings a store that an earlier release wrote up to today's tables. Each format has a folder in schemas/migrations/.
// A store is one of a workspace's DuckDB files. Its one-row table store_format has the number of its format.
import { existsSync } from 'node:fs';
import { commentsOn } from '../base/create-tables.js';
import { type Database, sqlString } from '../base/database.js';
import { digestFolder } from '../base/digest.js';
import { packagePath, readSql } from '../base/package.js';
import { allTables, type TableDefinition } from '../base/table-definitions.js';

export const STORE_FORMAT = 4;

/** A table's name without its store: `target.lines` gives `lines`. */
const bareName = ({ name }: TableDefinition): string => name.slice(name.indexOf('.') + 1);

const tablesOf = (database: Database, store: string): Promise<string[]> =>
  database.texts('select table_name from duckdb_tables where database_name = $store order by all', { store });

/**
 * SQL that creates the tables which a format adds, empty. Its new-tables.json lists them by the stores that need them:
 * `"gtfs_stops": ["gtfs_shapes"]` gives gtfs_shapes to each store that has gtfs_stops.
 */
function newTables(format: number, present: string[]): string[] {
  const path = `schemas/migrations/${format}/new-tables.json`;
  const added: Record<string, string[]> = existsSync(packagePath(path)) ? JSON.parse(readSql(path)) : {};
  const names = present.flatMap((table) => added[table] ?? []);
  return allTables()
    .filter((table) => names.includes(bareName(table)))
    .map((table) => `${table.create} ${commentsOn(table)}`.replaceAll(table.name, bareName(table)));
}

const addColumn = (table: string, { name, type, about }: TableDefinition['columns'][number]): string =>
  `alter table ${table} add ${name} ${type}; comment on column ${table}.${name} is ${sqlString(about)};`;

/** SQL that adds each column which the schemas have and the store's tables lack. It is null in the old rows. */
async function newColumns(database: Database, store: string): Promise<string[]> {
  const tables = await tablesOf(database, store);
  const columns = await database.texts(
    "select concat(table_name, '.', column_name) from duckdb_columns where database_name = $store",
    { store },
  );
  const present = new Set(columns);
  return allTables().flatMap((table) => {
    const name = bareName(table);
    if (!tables.includes(name)) return [];
    const missing = table.columns.filter((column) => !present.has(`${name}.${column.name}`));
    return missing.map((column) => addColumn(name, column));
  });
}

let digest: string | undefined;

/** Names the schemas of this release, so that a store which has their columns need not be searched for missing ones. */
export function schemasDigest(): string {
  digest ??= digestFolder(packagePath('schemas'), '.sql');
  return digest;
}

/** Whether a store needs `migrate`. A table may gain a nullable column without a new format, so columns count too. */
export async function isBehind(database: Database, store: string, format: number, willWrite = false): Promise<boolean> {
  if (format < STORE_FORMAT) return true;
  const [stored] = await database.texts(`select schemas_digest from ${store}.store_format`);
  if (stored === schemasDigest()) return false;
  // A store that this release writes to must get this release's digest, whatever columns it has.
  return willWrite || (await newColumns(database, store)).length > 0;
}

/** Takes a store through each format after `from`. A file such as 4/dataset.sql is run if the store has that table. */
export const migrate = (database: Database, store: string, from: number): Promise<void> =>
  database.aside(async (own) => {
    await own.use(store);
    for (let format = from + 1; format <= STORE_FORMAT; format++) {
      const tables = await tablesOf(own, store);
      for (const file of tables.map((table) => `schemas/migrations/${format}/${table}.sql`))
        if (existsSync(packagePath(file))) await own.run(readSql(file));
      await own.run(`begin; ${newTables(format, tables).join('\n')} commit`);
    }
    const additions = await newColumns(own, store);
    const mark = `update store_format set version = ${STORE_FORMAT}, schemas_digest = '${schemasDigest()}'`;
    await own.run(`begin; ${additions.join('\n')} ${mark}; commit`);
  });
