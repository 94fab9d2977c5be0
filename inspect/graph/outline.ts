// Lists the tables and tests of each stage, with their SQL. It reads the stages' descriptions, and no store.
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { definitionsIn, readSchema, type Schema } from '../../base/table-definitions.js';
import type { Feed } from '../../formats/avinor/fields.js';
import type { InputFormat } from '../../formats/formats.js';
import { codeOf } from '../../pipeline/code.js';
import { type DataTest, testInFile } from '../../pipeline/data-tests.js';
import { keyTestsOf } from '../../pipeline/key-tests.js';
import { type OwnSql, ownSqlFor, readOwnQuery } from '../../pipeline/own-sql.js';
import { tableOf } from '../../pipeline/sql-steps.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { legs, sqlFor as legsSqlFor } from '../../stages/legs/stage.js';
import { readProject } from '../../stages/own/project.js';
import { own } from '../../stages/own/stage.js';
import type { GraphSql, GraphTable, GraphTest } from './model.js';
import type { Standing } from './standing.js';

export interface Outline {
  /** In the order in which they can be created. */
  schemas: Schema[];
  tables: GraphTable[];
  tests: GraphTest[];
  /** The tables that only the other feed, or extra flights, would fill. */
  unused: string[];
}

const tableIn = (stage: Stage, name: string, more: Partial<GraphTable>): GraphTable => ({
  name,
  kind: 'table',
  stage: stage.name,
  state: 'not run',
  about: '',
  columns: [],
  sql: [],
  madeFrom: [],
  isExact: true,
  ...more,
});

const testIn = (stage: Stage, kind: GraphTest['kind'], { query, ...test }: DataTest): GraphTest => ({
  ...test,
  kind,
  stage: stage.name,
  sql: query,
  tables: [],
});

/** The load stage's schemas are those of the source store that its code, or that of the format's reader, names. */
function schemasOf(stage: Stage, format: InputFormat): Schema[] {
  if (!stage.outputs.includes(FILES.source)) return stage.schemas?.() ?? [];
  const paths = codeOf([stage.work, format.reader]).filter((path) => /^schemas\/[^/]+\.sql$/.test(path));
  return paths.map(readSchema).filter(({ tables }) => tables.some(({ name }) => name.startsWith('source.')));
}

function sqlOf(file: string, ownSql: OwnSql): GraphSql {
  const path = ownSql.get(file);
  if (!path) return { file, text: readSql(file), isOwn: false };
  return { file: path, text: readOwnQuery(path), isOwn: true, replaces: file };
}

function addStage(outline: Outline, stage: Stage, files: readonly string[], { format, settings }: Standing): void {
  const ownSql = ownSqlFor(files, settings.sqlFolder);
  for (const schema of schemasOf(stage, format)) {
    outline.schemas.push(schema);
    for (const table of schema.tables) {
      const { name, about } = table;
      const sql = files.filter((file) => tableOf(file) === name).map((file) => sqlOf(file, ownSql));
      outline.tables.push(tableIn(stage, name, { about, sql }));
      // A run tests the keys and references of the tables that SQL files fill.
      const tests = sql.length > 0 ? keyTestsOf(table) : [];
      outline.tests.push(...tests.map((test) => ({ ...testIn(stage, 'key', test), tables: [name] })));
    }
    for (const { name, query } of definitionsIn(schema).filter(({ kind }) => kind === 'view'))
      outline.tables.push(tableIn(stage, name, { kind: 'view', sql: [{ file: '', text: query, isOwn: false }] }));
  }
  for (const file of stage.tests ?? []) outline.tests.push({ ...testIn(stage, 'stage', testInFile(file)), file });
  if (stage.outputs.includes(FILES.delivery)) {
    const madeFrom = outline.tables.map(({ name }) => name).filter((name) => stage.reads?.(name));
    const about = 'The delivery: the timetable as a NeTEx zip.';
    outline.tables.push(tableIn(stage, FILES.delivery, { kind: 'file', about, madeFrom }));
  }
}

async function addProject(database: Database, outline: Outline, folder: string | null): Promise<void> {
  const stored = outline.tables.filter(({ kind }) => kind === 'table').map(({ name }) => name);
  const { tables, tests, publishTests } = await readProject(database, folder, stored);
  for (const { table, about, path, query } of tables)
    outline.tables.push(tableIn(own, table, { about, sql: [{ file: path, text: query, isOwn: true }] }));
  for (const { test } of tests) outline.tests.push(testIn(own, 'own', test));
  for (const { test } of publishTests) outline.tests.push({ ...testIn(own, 'own', test), isBeforePublishing: true });
}

/** `feed` is set for flights, and decides which of the legs stage's files are run. */
export async function outlineOf(database: Database, standing: Standing, feed?: Feed): Promise<Outline> {
  const { stages, settings } = standing;
  const outline: Outline = { schemas: [], tables: [], tests: [], unused: [] };
  for (const stage of stages) {
    const all = stage.sql ?? [];
    const files = stage === legs && feed ? legsSqlFor(feed, Boolean(settings.extraFlights)) : all;
    outline.unused.push(...all.map(tableOf).filter((table) => !files.map(tableOf).includes(table)));
    if (stage === own) await addProject(database, outline, settings.sqlFolder);
    else addStage(outline, stage, files, standing);
  }
  if (feed) outline.unused.push(feed === 'status' ? 'source.scheduled_rows' : 'source.status_rows');
  return outline;
}
