// Makes the tables `backfill.*` from each dump's result.json and findings.csv.
// A backfill processes each dump (one night's download of flights) of an archive, and leaves those files under
// deliveries/NAME in its workspace, `work`. The overview page and `rutefly sql` read the tables.
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { defineWithRows } from '../../base/create-tables.js';
import { type Database, sqlPath, sqlString } from '../../base/database.js';
import { EXIT } from '../../base/failure.js';
import { readSchema } from '../../base/table-definitions.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import { isFailure } from '../../pipeline/data-tests.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { FINDINGS_HEADER } from '../../validation/findings/csv.js';
import { dateIn } from '../backfill/archive.js';
import { type DumpResult, dumpOfPath, readResults } from '../backfill/results.js';
import { hasHistory } from '../history/folder.js';
import { attachHistory } from '../history/views.js';
import { insertNames } from './names.js';
import { createTestViews } from './test-views.js';

/** The verdict on a dump that failed, by the exit status of its run. */
const VERDICTS = { [EXIT.checkFailed]: 'invalid', [EXIT.badInput]: 'unreadable', [EXIT.broken]: 'broken' };

/** The path in the workspace of a file that a dump's last run made, if that run came so far. */
function outputOf(work: string, name: string, { failure }: DumpResult, file: string): string | undefined {
  const path = posix.join('deliveries', name, failure ? 'failed' : '', file);
  return existsSync(join(work, path)) ? path : undefined;
}

/** A row of `backfill.dumps`. A result that an earlier release wrote has only a summary, and no findings. */
function dumpRow(work: string, dump: string, result: DumpResult): object {
  const { failure, findings, summary } = result;
  const counts = findings ?? (failure ? undefined : summary);
  return {
    ...summary,
    ...counts,
    ...findings?.verdict,
    dump,
    date: findings?.date ?? dateIn(dump),
    verdict: failure ? VERDICTS[failure.status] : 'valid',
    error: failure?.message,
    dated_journeys: counts?.datedJourneys,
    is_in_history: !failure || Boolean(findings?.isHeldByTests),
    is_synthetic: findings?.isSynthetic,
    report: outputOf(work, dump, result, 'report.html'),
  };
}

const FINDING_COLUMNS = FINDINGS_HEADER.map((name) => [name, ['line', 'column'].includes(name) ? 'bigint' : 'varchar']);

/** What to select from for the rows of some findings.csv files, each with its file's path as `filename`. */
function findingsIn(paths: string[]): string {
  const nulls = FINDING_COLUMNS.map(([name, type]) => `null::${type} as "${name}"`);
  if (paths.length === 0) return `(select ${nulls}, '' as filename where false)`;
  const columns = FINDING_COLUMNS.map(([name, type]) => `"${name}": '${type}'`);
  const options = [
    'header = true, auto_detect = false, hive_partitioning = false, filename = true',
    // An earlier release's file lacks the last column. DuckDB pads rows only if it reads a file on one thread.
    'null_padding = true, parallel = false',
  ];
  return `read_csv([${paths.map(sqlPath)}], ${options}, columns = {${columns}})`;
}

async function createFindingsView(database: Database, work: string, results: Map<string, DumpResult>): Promise<void> {
  const paths = [...results]
    .flatMap(([name, result]) => outputOf(work, name, result, 'findings.csv') ?? [])
    .map((path) => resolve(work, path));
  const dump = dumpOfPath(work, 'filename');
  await database.run(`
    create view backfill.findings as select ${dump} as dump, * exclude (filename, new) from ${findingsIn(paths)};
    comment on view backfill.findings is 'One row per finding of each dump.'`);
}

const notesOf = ({ findings, summary }: DumpResult): object[] =>
  findings?.notes ?? summary?.notes.map((message) => ({ message })) ?? [];

const droppedOf = ({ findings }: DumpResult): object[] =>
  Object.entries(findings?.dropped ?? {}).map(([reason, rows]) => ({ reason, rows }));

const testsOf = ({ findings }: DumpResult): object[] =>
  (findings?.tests ?? []).map((test) => ({
    ...test,
    test: test.name,
    is_own: test.isOwn,
    outcome: test.rows === 0 ? 'passed' : isFailure(test) ? 'failed' : 'warned',
    first_rows: JSON.stringify(test.firstRows),
  }));

/**
 * Shows what became of a backfill's dumps as `backfill.*`, and their history as `history.*`. The views of the tests'
 * rows open a file for each dump, so a caller that does not read them can leave them out.
 */
export async function attachBackfill(
  database: Database,
  invocation: Invocation,
  { withTestRows = true } = {},
): Promise<void> {
  const work = invocation.workspace.folder;
  const results = readResults(work);
  const ofAllDumps = (rowsOf: (result: DumpResult) => object[]): object[] =>
    [...results].flatMap(([dump, result]) => rowsOf(result).map((row) => ({ dump, ...row })));
  await defineWithRows(database, 'backfill', readSchema('schemas/backfill.sql'), {
    dumps: [...results].map(([dump, result]) => dumpRow(work, dump, result)),
    notes: ofAllDumps(notesOf),
    dropped: ofAllDumps(droppedOf),
    rules: ofAllDumps(({ findings }) => findings?.rules ?? []),
    tests: ofAllDumps(testsOf),
  });
  await createFindingsView(database, work, results);
  if (withTestRows) await createTestViews(database, invocation, results);
  if (!hasHistory(work)) return;
  await attachHistory(database, invocation);
  await database.runFile('archive/overview/from_history.sql', { time_zone: FLIGHT_TIME_ZONE });
  await insertNames(database);
  await database.run(`set variable flight_time_zone = ${sqlString(FLIGHT_TIME_ZONE)}`);
  await database.runFile('archive/overview/traffic.sql');
}
