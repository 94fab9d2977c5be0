import { readdirSync } from 'node:fs';
import { type Database, sqlString } from './database.js';
import { packagePath, readSql } from './package.js';

// The files in schemas/ declare keys and references in SQL's own words. DuckDB never sees those, since it would keep
// an index for each in memory: table-checks.ts checks them instead.

export interface Reference {
  column: string;
  /** Whether the column is a list of references. */
  isList: boolean;
  table: string;
  key: string;
  /** Declared `on delete cascade`: the row is part of what it refers to, and has no meaning without it. */
  isOwner: boolean;
}

export interface TableDefinition {
  /** With its store, as in `target.legs`. */
  name: string;
  about: string;
  columns: { name: string; type: string; about: string }[];
  key: string[];
  references: Reference[];
  /** The statement that creates it, without key and references. */
  create: string;
}

export interface Schema {
  tables: TableDefinition[];
  /** Its views and macros. */
  rest: string;
}

const TABLE = /((?:^-- .*\n)+)^create table (\S+) \(\n([\s\S]*?)^\);\n/gm;
const COLUMN = /^ {2}(\w+) (.*) -- (.*)$/gm;
const KEY = /^ {2}primary key \((.*)\),\n/m;
const REFERENCE = / references (\S+) \((\w+)\)( on delete cascade)?/;

function tableOf(name: string, about: string, body: string): TableDefinition {
  const columns = [...body.matchAll(COLUMN)].map(([, name = '', type = '', about = '']) => ({ name, type, about }));
  const types = columns.map(({ name, type }) => `${name} ${type.replace(REFERENCE, '')}`);
  return {
    name,
    about: about.replace(/^-- /gm, '').trim().replaceAll('\n', ' '),
    columns: columns.map((column) => ({ ...column, type: column.type.replace(REFERENCE, '').replace(/,$/, '') })),
    key: KEY.exec(body)?.[1]?.split(', ') ?? [],
    references: columns.flatMap(({ name: column, type }) => {
      const [, table, key = '', cascade] = REFERENCE.exec(type) ?? [];
      return table ? { column, isList: type.includes('[]'), table, key, isOwner: cascade !== undefined } : [];
    }),
    create: `create or replace table ${name} (${types.join(' ')});`,
  };
}

/** Columns as DuckDB takes them in a struct: "name type, name type". */
export const namesAndTypes = (columns: TableDefinition['columns']): string =>
  columns.map(({ name, type }) => `${name} ${type.replace(/ (not null|default).*/, '')}`).join(', ');

/** A column's type may name an earlier table of its file. It then stands for a struct of that table's columns. */
function withStructs(body: string, earlier: readonly TableDefinition[]): string {
  return body.replace(/(?<=^ {2}\w+ )\w+/gm, (type) => {
    const table = earlier.find(({ name }) => name === type);
    return table ? `struct(${namesAndTypes(table.columns)})` : type;
  });
}

export function parseSchema(text: string): Schema {
  const sql = text.replaceAll('\r', '');
  const tables: TableDefinition[] = [];
  for (const [, about = '', name = '', body = ''] of sql.matchAll(TABLE))
    tables.push(tableOf(name, about, withStructs(body, tables)));
  return {
    tables,
    rest: sql.replace(TABLE, '').replace(/^create /gm, 'create or replace '),
  };
}

export const readSchema = (path: string): Schema => parseSchema(readSql(path));

/** Creates the tables, empty, in place of any that are there, and then the views and macros. */
export const defineSchema = (database: Database, { tables, rest }: Schema): Promise<void> =>
  database.run(`begin; ${tables.map(({ create }) => create).join('\n')} ${rest}\ncommit;`);

/** Every table of the stores. */
export const allTables = (): TableDefinition[] =>
  readdirSync(packagePath('schemas'))
    .filter((file) => file.endsWith('.sql'))
    .flatMap((file) => readSchema(`schemas/${file}`).tables)
    .filter(({ name }) => /^(source|target)\./.test(name));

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

/** The same for each new table of a store. */
export async function commentsFor(database: Database, store: string): Promise<string> {
  const bare = await database.texts(
    "select concat(database_name, '.', table_name) from duckdb_tables where database_name = $store and comment is null",
    { store },
  );
  if (bare.length === 0) return '';
  const tables = allTables().filter(({ name }) => bare.includes(name));
  return `begin; ${tables.map(commentsOn).join('\n')} commit;`;
}
