// Gives `rutefly sql` the tables of the checks before publishing, as `publish` would fill them now.
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { tableFilledBy } from '../base/sql-files.js';
import { withoutComments } from '../base/sql-text.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { ownFilesIn } from '../pipeline/own-sql.js';
import { QUERYABLE_TESTS } from '../stages/publish/checks/test-files.js';
import { review } from '../stages/publish/review.js';

/** Whether a query may read the checks' tables, or the rows of a test that is run with them. */
export function mayReadChecks({ workspace, given }: Invocation, query: string): boolean {
  const code = withoutComments(query).replaceAll('"', '').toLowerCase();
  if (/\bchecks\s*\./.test(code)) return true;
  if (!code.includes('tests.')) return false;
  const { stages, settings } = Ledger.read(workspace.ledger)?.contents ?? {};
  const alreadyRun = stages?.own?.tests?.map(({ name }) => name) ?? [];
  const waiting = ownFilesIn(given.settings.sqlFolder ?? settings?.sqlFolder ?? null).filter(
    ({ kind, name }) => kind === 'test' && stages?.own && !alreadyRun.includes(name),
  );
  const names = [...QUERYABLE_TESTS.map(tableFilledBy), ...waiting.map(({ name }) => name.toLowerCase())];
  return names.some((name) => code.includes(`tests.${name}`));
}

/** The stores must not be attached yet, since the last delivery may have to be read into stores of its own. */
export async function attachChecks(database: Database, invocation: Invocation): Promise<void> {
  const ledger = Ledger.read(invocation.workspace.ledger);
  const records = ledger?.contents.stages ?? {};
  if (!records.journeys)
    throw badInput(
      `${invocation.workspace.folder} has no timetable of Avinor's flights, so it has no tables of the checks before publishing.`,
    );
  await review(database, { ...invocation, observer: undefined, ledger, records, allowed: [], now: Date.now() });
  for (const file of QUERYABLE_TESTS)
    await database.run(`create table memory.tests.${tableFilledBy(file)} as ${readSql(file)}`);
}
