// Picks the test results that a run may report. A partial run can go round the user's tests, and their last results
// then say nothing of a file or table that has changed since.
import type { GivenSettings } from '../settings/load.js';
import type { StandingTests } from './data-tests.js';
import type { RunRecord } from './ledger.js';
import { ownFilesIn } from './own-sql.js';
import type { Plan } from './plan.js';
import { runsOwnTests, type StageRecords, testsIn } from './stage.js';

/** `records` has the results that hold together, and the plan tells which stages are outside the run. */
export function standingTests(records: StageRecords, { states, later, planned }: Plan): StandingTests {
  const unplanned = [...states, ...later].filter((state) => !planned.includes(state));
  const own = unplanned.find(({ stage, record }) => runsOwnTests(stage) && record?.tests);
  const reason = own && (own.change ?? (records[own.stage.name] ? undefined : 'a table that it reads changed'));
  if (!own || !reason) return { tests: testsIn(records), notes: [] };
  return {
    tests: testsIn({ ...records, [own.stage.name]: undefined }),
    notes: [`Your tests have no results here, since ${own.stage.name} is stale and was not run: ${reason}.`],
  };
}

/**
 * The SQL folder with a failed test that a run with these settings does not try again. The test then still blocks
 * publishing, since the user may only have forgotten --config. To give sqlFolder as empty gives the folder up.
 */
export function untriedFolder(last: RunRecord | undefined, { settings, explicit }: GivenSettings): string | undefined {
  const folder = last?.failedFolder;
  if (!folder || settings.sqlFolder || 'sqlFolder' in explicit) return undefined;
  return ownFilesIn(folder).some(({ kind }) => kind === 'test') ? folder : undefined;
}
