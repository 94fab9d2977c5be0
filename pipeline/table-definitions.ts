import { readFileSync } from 'node:fs';
import { sqlString } from './database.js';
import { packagePath } from './package.js';

const TABLE = /((?:^-- .*\n)+)^create table (\S+) \(\n([\s\S]*?)^\);/gm;
const COLUMN = /^ {2}(\w+) .* -- (.*)$/gm;

/**
 * The statements of a file in schemas/, made to replace what is there.
 * The comment above each table and beside each column is stored with it, for those who query the store.
 */
export function tableDefinitions(schema: string): string {
  const sql = readFileSync(packagePath('schemas', `${schema}.sql`), 'utf8').replaceAll('\r', '');
  const comments = [...sql.matchAll(TABLE)].flatMap(([, about = '', table, columns = '']) => [
    `comment on table ${table} is ${sqlString(about.replace(/^-- /gm, '').trim().replaceAll('\n', ' '))};`,
    ...[...columns.matchAll(COLUMN)].map(
      ([, column, comment = '']) => `comment on column ${table}.${column} is ${sqlString(comment)};`,
    ),
  ]);
  return [sql.replace(/^create /gm, 'create or replace '), ...comments].join('\n');
}
