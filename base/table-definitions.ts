import { readdirSync, readFileSync } from 'node:fs';
import { type Database, sqlString } from './database.js';
import { packagePath } from './package.js';

const TABLE = /((?:^-- .*\n)+)^create table (\S+) \(\n([\s\S]*?)^\);/gm;
const COLUMN = /^ {2}(\w+) .* -- (.*)$/gm;

const readSchema = (file: string): string => readFileSync(packagePath('schemas', file), 'utf8').replaceAll('\r', '');

/** Creates the tables of a file in schemas/, empty, in place of any that are there. */
export async function defineTables(database: Database, schema: string): Promise<void> {
  await database.run(`begin; ${readSchema(`${schema}.sql`).replace(/^create /gm, 'create or replace ')} commit;`);
}

/** SQL that stores the comment above each new table in schemas/, and beside each column, for those who query the store. */
export async function commentsFor(database: Database, store: string): Promise<string> {
  const bare = await database.rows<{ name: string }>(
    "select concat(database_name, '.', table_name) as name from duckdb_tables where database_name = $store and comment is null",
    { store },
  );
  if (bare.length === 0) return '';
  const schemas = readdirSync(packagePath('schemas'))
    .filter((file) => file.endsWith('.sql'))
    .map(readSchema)
    .join('\n');
  const comments = [...schemas.matchAll(TABLE)]
    .filter(([, , table]) => bare.some(({ name }) => name === table))
    .flatMap(([, about = '', table, columns = '']) => [
      `comment on table ${table} is ${sqlString(about.replace(/^-- /gm, '').trim().replaceAll('\n', ' '))};`,
      ...[...columns.matchAll(COLUMN)].map(
        ([, column, comment = '']) => `comment on column ${table}.${column} is ${sqlString(comment)};`,
      ),
    ]);
  return `begin; ${comments.join('\n')} commit;`;
}
