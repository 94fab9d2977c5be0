// The patterns stage: makes the timetable's lines, stops and patterns from the airports that the chains call at.
// A chain is one flight on one date, and a pattern is a sequence of airports that an airline flies.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { FLIGHT_CODESPACE } from '../../formats/avinor/flights.js';
import type { SqlContext, StageResult } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';
import { type PatternsFacts, SQL, schemas, TESTS } from './stage.js';

async function requireQuays(database: Database, { stopRegister }: Settings): Promise<void> {
  const airports = await database.texts('select distinct code from target.stops where quay_id is null order by code');
  if (airports.length === 0) return;
  const advice = stopRegister
    ? `The stop register must have exactly one quay whose imported-id is ${FLIGHT_CODESPACE}:Quay: and that code.\n` +
      'It needs one on every date. If the airports table has a move, the two must agree on its quays and dates.'
    : 'Add it to the airports table.';
  throw badInput(`No quay is known for ${airports.join(', ')}, which the flights call at.\n${advice}`);
}

export async function run(context: SqlContext): Promise<StageResult<PatternsFacts>> {
  const steps = await context.sqlSteps(...schemas());
  await steps.fill(SQL);
  const { database } = steps;
  await requireQuays(database, context.settings);
  await steps.test(TESTS);
  return {
    rowsIn: await database.count('target.chains'),
    rowsOut: await database.count('target.patterns'),
    facts: { lines: await database.count('target.lines'), stops: await database.count('target.stops') },
  };
}
