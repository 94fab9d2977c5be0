// Asks DuckDB for the types of tables and queries, in a database that has every table and no rows.
import { readdirSync } from 'node:fs';
import type { DuckDBType } from '@duckdb/node-api';
import { Database, type Parameters } from '../../base/database.js';
import { messageOf } from '../../base/failure.js';
import { packagePath, readSql } from '../../base/package.js';
import { tableFilledBy } from '../../base/sql-files.js';
import { parseSchema, readSchema, type Schema, type TableDefinition } from '../../base/table-definitions.js';
import { codeIn, type Prerequisite, parameterNamesIn, prerequisitesOf } from './header.js';

export interface Column {
  name: string;
  type: DuckDBType;
}

const SCHEMAS = readdirSync(packagePath('schemas'))
  .filter((file) => file.endsWith('.sql'))
  .sort()
  .map((file) => readSchema(`schemas/${file}`));

export const TABLES: TableDefinition[] = SCHEMAS.flatMap(({ tables }) => tables);

/** The stores are schemas here, since a transaction can write to only one attached database. */
function creationOf({ name, create }: TableDefinition): string {
  const store = name.split('.').at(-2);
  return store ? `create schema if not exists ${store}; ${create}` : create;
}

const definitionOf = ({ tables, rest }: Schema): string =>
  `${tables.map(creationOf).join('\n')} ${rest.replace(/^comment on [^']*'(?:[^']|'')*';/gm, '')}`;

/** A parameter has no type of its own, so a query must cast one that it returns. */
const nullsFor = (path: string): Parameters => Object.fromEntries(parameterNamesIn(path).map((name) => [name, null]));

const isQuery = (path: string): boolean => /^\s*(select|with|from|values|unpivot|\()/i.test(codeIn(path));

export async function openEmptyStores(): Promise<Database> {
  const database = await Database.open({ cores: 1 });
  const viewsAndMacros = SCHEMAS.map(({ rest }) => definitionOf({ tables: [], rest }));
  await database.run(`begin; ${TABLES.map(creationOf).join('\n')} ${viewsAndMacros.join('\n')} commit`);
  // A timetable's readers name its tables without their store.
  await database.run("set search_path = 'memory.main,memory.target'");
  return database;
}

async function runPrerequisite(database: Database, { path, alias }: Prerequisite): Promise<void> {
  const sql = readSql(path);
  if (isQuery(path)) {
    const table = alias ?? tableFilledBy(path);
    return database.run(`create or replace temp table ${table} as (${sql}\n)`, nullsFor(path));
  }
  const statements = alias ? sql.replaceAll('target.', `${alias}.`) : sql;
  return database.run(path.startsWith('schemas/') ? definitionOf(parseSchema(statements)) : statements, nullsFor(path));
}

/** Runs what a file comes after, and what those come after, each once. */
async function runPrerequisites(database: Database, path: string, done: Set<string>): Promise<void> {
  for (const prerequisite of prerequisitesOf(path)) {
    const key = JSON.stringify(prerequisite);
    if (done.has(key)) continue;
    done.add(key);
    if (!prerequisite.path.endsWith('.sql')) {
      await database.run(`create or replace temp view ${prerequisite.alias} as from ${prerequisite.path}`);
      continue;
    }
    await runPrerequisites(database, prerequisite.path, done);
    await runPrerequisite(database, prerequisite).catch((error: Error) => {
      throw new Error(`It runs after ${prerequisite.path}, which failed: ${error.message}`);
    });
  }
}

export async function describe(database: Database, query: string, parameters: Parameters = {}): Promise<Column[]> {
  const described = (await database.rows(`describe ${query}`, parameters)) as Record<string, string>[];
  // The description has each type as text, which DuckDB parses again here.
  const nulls = await database.connection.run(`select ${described.map((column) => `null::${column.column_type}`)}`);
  return described.map((column, index) => ({ name: column.column_name ?? '', type: nulls.columnType(index) }));
}

/** Does `work` where a file's prerequisites have run, and then undoes both. A failure names the file. */
async function inContextOf<Result>(database: Database, path: string, work: () => Promise<Result>): Promise<Result> {
  await database.run('begin');
  try {
    await runPrerequisites(database, path, new Set());
    return await work();
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  } finally {
    await database.run('rollback');
  }
}

export const describeFile = (database: Database, path: string): Promise<Column[]> =>
  inContextOf(database, path, () => describe(database, `from (${readSql(path)}\n)`, nullsFor(path)));

/** Runs a file whose rows TypeScript does not read, to find any table or column that it names wrongly. */
export const tryFile = (database: Database, path: string): Promise<void> =>
  inContextOf(database, path, () => runPrerequisite(database, { path }));
