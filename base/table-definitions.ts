import { readdirSync } from 'node:fs';
import { packagePath, readSql } from './package.js';
import { withoutComments } from './sql-text.js';

// Reads the files in schemas/. Those files are SQL, with three things that DuckDB never sees:
//
// - Keys and references. DuckDB would keep an index in memory for each, so a run tests them with queries.
// - A line such as `like target.journeys except (pattern_id)`, which stands for the columns of a table that is defined
//   earlier, or in the file that this one takes columns from.
//   The header names that file, as in `-- Takes columns from: schemas/timetable.sql`. The copies have the same names,
//   types and comments, but may be null and refer to nothing. A column that is written out takes the place of its copy.
//   A table with `*` in its name is repeated for each table of that file, with that table's name in place of each `*`.
// - A type that names an earlier table of the same file, as in `calls live_call[]`. It is a struct of those columns.

export interface Reference {
  column: string;
  /** Whether the column is a list of references. */
  isList: boolean;
  table: string;
  key: string;
  /** Declared `on delete cascade`: the row is part of what it refers to, and has no meaning without it. */
  isOwner: boolean;
}

export interface ColumnDefinition {
  name: string;
  /** With any `not null` and default, as in `boolean not null default false`. */
  type: string;
  /** The comment beside it. */
  about: string;
}

export interface TableDefinition {
  /** With its store, as in `target.legs`. */
  name: string;
  /** The comment above it. */
  about: string;
  columns: ColumnDefinition[];
  key: string[];
  references: Reference[];
  /** The names of the tables that its `like` lines take columns from. */
  likeTables: string[];
  /** The statement that creates it, without key and references. */
  create: string;
}

export interface Schema {
  tables: TableDefinition[];
  /** The statements that create its views and macros. */
  rest: string;
}

const TABLE = /((?:^-- .*\n)+)^create table (\S+) \(\n([\s\S]*?)^\);\n/gm;
const COLUMN = /^ {2}(\w+) (.*?),? -- (.*)$/;
const KEY = /^ {2}primary key \((.*)\),$/m;
const REFERENCE = / references (\S+) \((\w+)\)( on delete cascade)?/;
const LIKE = /^ {2}like ([\w.]+)(?: except \((.*)\))?,?$/;
const COLUMN_SOURCE = /^-- Takes columns from: (\S+)$/m;

/** `lines` of `target.lines`. */
export const withoutStore = (tableName: string): string => tableName.slice(tableName.indexOf('.') + 1);

/** A query of each value that a reference holds, as `value`. A list of references gives a row for each item. */
export const referredBy = (table: string, { column, isList }: Reference): string =>
  `select ${isList ? `unnest(${column})` : column} as value from ${table}`;

/** `boolean` of `boolean not null default false`. */
const plainType = (type: string): string => type.replace(/ (not null|default).*/, '');

/** The column that a line of a `create table` writes out, if it is such a line. */
function columnOn(line: string): ColumnDefinition | undefined {
  const [, name, type = '', about = ''] = COLUMN.exec(line) ?? [];
  return name ? { name, type: type.replace(REFERENCE, ''), about } : undefined;
}

function referenceOn(line: string): Reference | undefined {
  const [, column = '', type = ''] = COLUMN.exec(line) ?? [];
  const [, table, key = '', cascade] = REFERENCE.exec(type) ?? [];
  return table ? { column, isList: type.includes('[]'), table, key, isOwner: cascade !== undefined } : undefined;
}

/** The columns that a line of a `create table` copies from one of `sources`, if it is a `like` line. */
function columnsCopiedOn(line: string, sources: TableDefinition[]): ColumnDefinition[] {
  const [, sourceName, exceptions = ''] = LIKE.exec(line) ?? [];
  if (!sourceName) return [];
  const source = sources.find(({ name }) => withoutStore(name) === withoutStore(sourceName));
  if (!source)
    throw new Error(`A schema has "like ${sourceName}", but neither has that table nor takes columns from it.`);
  return source.columns
    .filter(({ name }) => !exceptions.split(', ').includes(name))
    .map((column) => ({ ...column, type: plainType(column.type) }));
}

function columnsOn(lines: string[], sources: TableDefinition[]): ColumnDefinition[] {
  const taken = new Set(lines.map((line) => columnOn(line)?.name));
  const columns: ColumnDefinition[] = [];
  for (const line of lines) {
    const written = columnOn(line);
    if (written) columns.push(written);
    for (const copy of columnsCopiedOn(line, sources)) {
      if (!taken.has(copy.name)) columns.push(copy);
      taken.add(copy.name);
    }
  }
  return columns;
}

/** `parts` are the comment above a `create table`, the table's name, and the text between its brackets. */
function tableOf(parts: string[], sources: TableDefinition[]): TableDefinition {
  const [comment = '', name = '', body = ''] = parts;
  const lines = body.split('\n');
  const columns = columnsOn(lines, sources);
  const declarations = columns.map((column) => `${column.name} ${column.type}`);
  return {
    name,
    about: comment.replace(/^-- /gm, '').trim().replaceAll('\n', ' '),
    columns,
    key: KEY.exec(body)?.[1]?.split(', ') ?? [],
    references: lines.flatMap((line) => referenceOn(line) ?? []),
    likeTables: lines.flatMap((line) => LIKE.exec(line)?.[1] ?? []),
    create: `create or replace table ${name} (${declarations.join(', ')});`,
  };
}

/** The one table of a `create table`, or all those that a `*` in its name stands for. */
function tablesOf(parts: string[], sources: TableDefinition[], earlier: TableDefinition[]): TableDefinition[] {
  const name = parts[1] ?? '';
  if (!name.includes('*')) return [tableOf(parts, [...sources, ...earlier])];
  return sources.map((source) => {
    const namedParts = parts.map((part) => part.replaceAll('*', withoutStore(source.name)));
    return tableOf(namedParts, sources);
  });
}

/** Columns as DuckDB takes them in a struct: "name type, name type". */
export const namesAndTypes = (columns: readonly ColumnDefinition[]): string =>
  columns.map(({ name, type }) => `${name} ${plainType(type)}`).join(', ');

/** The body of a `create table`, with a struct in place of each type that names an earlier table. */
function withStructs(body: string, earlier: readonly TableDefinition[]): string {
  return body.replace(/(?<=^ {2}\w+ )\w+/gm, (type) => {
    const table = earlier.find(({ name }) => name === type);
    return table ? `struct(${namesAndTypes(table.columns)})` : type;
  });
}

export function parseSchema(text: string): Schema {
  const sql = text.replaceAll('\r', '');
  const sourcePath = COLUMN_SOURCE.exec(sql)?.[1];
  const sources = sourcePath ? readSchema(sourcePath).tables : [];
  const tables: TableDefinition[] = [];
  for (const [, comment = '', name = '', body = ''] of sql.matchAll(TABLE))
    tables.push(...tablesOf([comment, name, withStructs(body, tables)], sources, tables));
  return {
    tables,
    rest: sql.replace(TABLE, '').replace(/^create /gm, 'create or replace '),
  };
}

const schemasByPath = new Map<string, Schema>();

/** Each file is parsed once, so callers must not change what they get. */
export function readSchema(path: string): Schema {
  const schema = schemasByPath.get(path) ?? parseSchema(readSql(path));
  schemasByPath.set(path, schema);
  return schema;
}

/** A view or a macro. */
export interface Definition {
  kind: string;
  /** With its store, as in `target.dated_journeys`. */
  name: string;
  /** The statement that creates it, without comments. */
  statement: string;
  /** What it stands for, as a query. */
  query: string;
}

/** A definition goes on until a line starts another statement. */
const DEFINITION =
  /^create or replace (view|macro) ([\w.]+)(?:\(.*?\))?\s+as\s+(table\s)?(.*?);\s*(?=^create |^comment |(?![\s\S]))/gms;

export function definitionsIn({ rest }: Schema): Definition[] {
  return [...withoutComments(rest).matchAll(DEFINITION)].map(([statement, kind = '', name = '', table, body = '']) => ({
    kind,
    name,
    statement: statement.replace(/\s+/g, ' '),
    query: kind === 'view' || table ? body : `select ${body}`,
  }));
}

let stores: { tables: TableDefinition[]; definitions: Definition[] } | undefined;

function ofTheStores(): NonNullable<typeof stores> {
  if (stores) return stores;
  const files = readdirSync(packagePath('schemas')).filter((file) => file.endsWith('.sql'));
  const schemas = files.map((file) => readSchema(`schemas/${file}`));
  const isStored = ({ name }: { name: string }): boolean => /^(source|target)\./.test(name);
  stores = {
    tables: schemas.flatMap(({ tables }) => tables).filter(isStored),
    definitions: schemas.flatMap(definitionsIn).filter(isStored),
  };
  return stores;
}

/** Every table of the stores. */
export const allTables = (): TableDefinition[] => ofTheStores().tables;

/** Every view and macro of the stores. */
export const allDefinitions = (): Definition[] => ofTheStores().definitions;
