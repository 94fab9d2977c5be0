// Runs those of the user's tests that read the tables of the checks before publishing.
import type { Database } from '../../../base/database.js';
import { allTables } from '../../../base/table-definitions.js';
import { isFailure, outcomeOf, runTest, type TestResult } from '../../../pipeline/data-tests.js';
import { useAllStores } from '../../../pipeline/lineage.js';
import { mistakeIn } from '../../../pipeline/sql-errors.js';
import { readProject } from '../../own/project.js';
import type { Refusal } from '../refusals.js';

/** All three stores must be attached. */
export const runOwnTests = (database: Database, folder: string): Promise<TestResult[]> =>
  database.aside(async (own) => {
    const stored = allTables().map(({ name }) => name);
    const { publishTests } = await readProject(own, folder, stored);
    await useAllStores(own);
    const results: TestResult[] = [];
    for (const { test, path } of publishTests)
      results.push(
        await runTest(own, 'memory', test).catch((error: unknown) => Promise.reject(mistakeIn(path, error))),
      );
    return results;
  });

export function describeTest(test: TestResult): string {
  const firstRow = Object.entries(test.firstRows[0] ?? {}).map(([column, value]) => `${column} ${value}`);
  return [`${outcomeOf(test)}.`, test.about, `The first has ${firstRow.join(', ')}.`].filter(Boolean).join(' ');
}

export const failedTests = (tests: TestResult[]): Refusal[] =>
  tests.filter(isFailure).map((test) => ({ kind: 'test', subject: test.name, message: describeTest(test) }));
