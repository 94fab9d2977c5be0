import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Database, sqlPath } from '../../base/database.js';
import { EXIT } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { defineWithRows, readSchema } from '../../base/table-definitions.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { dateIn } from '../backfill/archive.js';
import { type DumpResult, readResults } from '../backfill/results.js';
import { hasHistory } from '../history/folder.js';
import { attachHistory } from '../history/views.js';

const VERDICTS = { [EXIT.checkFailed]: 'invalid', [EXIT.badInput]: 'unreadable', [EXIT.broken]: 'broken' };

/** The file of a dump's last run, as a path in the workspace, if that run came so far. */
const outputOf = (work: string, name: string, { failure }: DumpResult, file: string): string | undefined =>
  [join('deliveries', name, failure ? 'failed' : '', file)].find((path) => existsSync(join(work, path)));

/** A result of an earlier release has only its summary. */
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
    is_synthetic: findings?.isSynthetic,
    report: outputOf(work, dump, result, 'report.html'),
  };
}

const FINDING_COLUMNS =
  "{code: 'varchar', severity: 'varchar', file: 'varchar', line: 'bigint', \"column\": 'bigint', object: 'varchar', message: 'varchar', accepted: 'varchar', new: 'varchar'}";

function findingsView(work: string, results: Map<string, DumpResult>): string {
  const paths = [...results]
    .flatMap(([name, result]) => outputOf(work, name, result, 'findings.csv') ?? [])
    .map((path) => sqlPath(resolve(work, path)));
  const rows =
    paths.length > 0
      ? `read_csv([${paths}], header = true, auto_detect = false, hive_partitioning = false, filename = true, columns = ${FINDING_COLUMNS})`
      : undefined;
  return `
    create view backfill.findings as ${
      rows
        ? `select regexp_extract(filename, '.*deliveries.([^/]+)(.failed)?.findings.csv$', 1) as dump, * exclude (filename, new) from ${rows}`
        : "select '' as dump, '' as code, '' as severity, '' as file, 0 as line, 0 as \"column\", '' as object, '' as message, '' as accepted where false"
    };
    comment on view backfill.findings is 'One row per finding of each dump.'`;
}

/** Shows what became of a backfill's dumps as `backfill.*`, and their history too. */
export async function attachBackfill(database: Database, invocation: Invocation): Promise<void> {
  const work = invocation.workspace.folder;
  const results = readResults(work);
  const each = (rows: (result: DumpResult) => object[]): object[] =>
    [...results].flatMap(([dump, result]) => rows(result).map((row) => ({ dump, ...row })));
  await defineWithRows(database, 'backfill', readSchema('schemas/backfill.sql'), {
    dumps: [...results].map(([dump, result]) => dumpRow(work, dump, result)),
    notes: each(({ findings, summary }) => findings?.notes ?? summary?.notes.map((message) => ({ message })) ?? []),
    dropped: each(({ findings }) =>
      Object.entries(findings?.dropped ?? {}).map(([reason, rows]) => ({ reason, rows })),
    ),
    rules: each(({ findings }) => findings?.rules ?? []),
  });
  await database.run(findingsView(work, results));
  if (!hasHistory(work)) return;
  await attachHistory(database, invocation);
  await database.run(readSql('archive/overview/from_history.sql'));
}
