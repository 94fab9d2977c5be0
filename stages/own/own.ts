// The own stage: makes the user's own tables and runs their tests. One whose SQL and inputs are as they were is kept.
import { type Database, sqlString } from '../../base/database.js';
import { digestText } from '../../base/digest.js';
import { quotedTable } from '../../base/sql-text.js';
import { withoutStore } from '../../base/table-definitions.js';
import { counted } from '../../base/wording.js';
import { digestCode } from '../../pipeline/code.js';
import { forgetTest, isFailure, runTest, type TestResult } from '../../pipeline/data-tests.js';
import { digestTable } from '../../pipeline/digests.js';
import { useAllStores } from '../../pipeline/lineage.js';
import { fingerprintOfOwn } from '../../pipeline/own-sql.js';
import { mistakeIn } from '../../pipeline/sql-errors.js';
import type { StageContext, StageRecord, StageResult } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { hiddenTables, type OwnQuery, type Project, readProject } from './project.js';
import { type OwnFacts, own } from './stage.js';

type Last = StageRecord<OwnFacts> | undefined;

/** The last result, if its tables can be kept. Otherwise the store is started afresh. */
function resultToBuildOn({ last, draft, isForced }: StageContext): Last {
  const isSameCode = last?.fingerprint['its code'] === digestCode([own.work]);
  if (isSameCode && !isForced && draft.has(FILES.own)) return last as Last;
  draft.forget(FILES.own);
  return undefined;
}

/** A digest of all that decides a query's rows. `ownDigests` has the digests of the user's tables so far. */
async function inputsOf(context: StageContext, query: OwnQuery, ownDigests: OwnFacts['digests']): Promise<string> {
  const isOwn = (table: string): boolean => table.startsWith('own.');
  const stored = await context.reading(query.reads.filter((table) => !isOwn(table)));
  const owned = query.reads.filter(isOwn).map((table) => [table, ownDigests[table]]);
  return digestText(JSON.stringify([fingerprintOfOwn(query.path, ''), stored, owned]));
}

async function dropRemoved(database: Database, { tables, tests }: Project, last: Last): Promise<void> {
  const wanted = [...tables, ...tests].map(({ table }) => table);
  for (const table of Object.keys(last?.facts.inputs ?? {}).filter((name) => !wanted.includes(name))) {
    if (table.startsWith('own.')) await database.run(`drop table ${quotedTable(table)}`);
    else await forgetTest(database, 'own', withoutStore(table));
  }
}

async function build(database: Database, { table, query, about }: OwnQuery): Promise<void> {
  await database.run(`create or replace table ${quotedTable(table)} as from (${query}\n)`);
  await database.run(`comment on table ${quotedTable(table)} is ${sqlString(about)}`);
}

const blaming = <Result>({ path }: OwnQuery, work: Promise<Result>): Promise<Result> =>
  work.catch((error: unknown) => Promise.reject(mistakeIn(path, error)));

function failureOf(tests: TestResult[]): string | undefined {
  const failed = tests.filter(isFailure).map(({ name, rows }) => `${name} (${counted(rows, 'row')})`);
  if (failed.length === 0) return undefined;
  return `${failed.length === 1 ? 'The test' : 'The tests'} ${failed.join(', ')} failed, so this run is set aside, and any earlier timetable stays.`;
}

async function runProject(database: Database, context: StageContext, last: Last): Promise<StageResult<OwnFacts>> {
  const project = await readProject(database, context.settings.sqlFolder, context.tables);
  await database.run('create schema if not exists own.tests');
  await useAllStores(database);
  await dropRemoved(database, project, last);
  const facts: OwnFacts = { tables: [], built: [], inputs: {}, digests: {} };

  /** Records what a query is made from, and tells whether its last rows still hold. */
  async function isKept(query: OwnQuery): Promise<boolean> {
    context.progress(query.file);
    facts.inputs[query.table] = await inputsOf(context, query, facts.digests);
    return facts.inputs[query.table] === last?.facts.inputs[query.table];
  }

  for (const query of project.tables) {
    const { table, about, path } = query;
    const keptDigest = (await isKept(query)) ? last?.facts.digests[table] : undefined;
    if (!keptDigest) {
      await blaming(query, build(database, query));
      facts.built.push(table);
    }
    // A query such as `from ranked limit 5` depends on the order in which the user's table has its rows.
    facts.digests[table] = keptDigest ?? (await digestTable(database, table, { withOrder: true }));
    facts.tables.push({ name: table, about, file: path, rows: await database.count(quotedTable(table)) });
  }

  const tests: TestResult[] = [];
  for (const query of project.tests) {
    const kept = (await isKept(query)) && last?.tests?.find(({ name }) => name === query.name);
    tests.push(kept ? { ...kept, file: query.path } : await blaming(query, runTest(database, 'own', query.test)));
  }
  const warnings = hiddenTables(project);
  return { rowsIn: tests.length, rowsOut: facts.tables.length, facts, tests, warnings, failedCheck: failureOf(tests) };
}

export async function run(context: StageContext): Promise<StageResult<OwnFacts>> {
  const last = resultToBuildOn(context);
  // The user's queries get a connection of their own, on which a table needs no store before its name.
  return (await context.stores('own')).aside((database) => runProject(database, context, last));
}
