// Picks the test results that a run may report. A partial run can go round the user's tests, and their last results
// then say nothing of a file or table that has changed since.
import type { StandingTests } from './data-tests.js';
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
