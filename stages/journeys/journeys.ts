// The journeys stage: makes one journey of the chains that have the same flight number, stops and local times.
// It also makes the timetable's tables that the patterns stage did not.
// A chain is one flight on one date, with its legs joined end to end, such as BOO-RET-LKN.
import type { SqlContext, StageResult } from '../../pipeline/stage.js';
import { TIMETABLE_TESTS } from '../../timetable/checks.js';
import { type DateFacts, dateFacts } from '../../timetable/facts.js';
import { SQL, schemas } from './stage.js';

export async function run(context: SqlContext): Promise<StageResult<DateFacts>> {
  const steps = await context.sqlSteps(...schemas());
  const { database } = steps;
  // This is not left to dataset.sql, because the user's own copy of that file may not name the column.
  await database.run('alter table target.dataset alter is_flights set default true');
  await steps.fill(SQL);
  await steps.test(TIMETABLE_TESTS);
  return {
    rowsIn: await database.count('target.chains'),
    rowsOut: await database.count('target.journeys'),
    facts: await dateFacts(database, 'target.'),
  };
}
