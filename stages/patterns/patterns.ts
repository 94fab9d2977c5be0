import { badInput } from '../../base/failure.js';
import { readSchema } from '../../base/table-definitions.js';
import type { SqlContext, StageResult } from '../../pipeline/stage.js';
import { type PatternsFacts, SQL, TABLES } from './stage.js';

export async function run(context: SqlContext): Promise<StageResult<PatternsFacts>> {
  const tables = readSchema('schemas/timetable.sql').tables.filter(({ name }) => TABLES.includes(name));
  const steps = await context.sqlSteps(readSchema('schemas/patterns.sql'), { tables, rest: '' });
  await steps.fillSideBySide(SQL);
  const { database } = steps;
  const unplaced = await database.rows<{ code: string }>(
    'select code from target.stops where quay_id is null order by code',
  );
  if (unplaced.length > 0) {
    throw badInput(
      `No quay is known for ${unplaced.map(({ code }) => code).join(', ')}, which the flights call at.\n${context.settings.stopRegister ? 'The stop register must have exactly one quay whose imported-id is AVI:Quay: and that code.' : 'Add it to the airports table.'}`,
    );
  }
  return {
    rowsIn: await database.count('target.chains'),
    rowsOut: await database.count('target.patterns'),
    facts: { lines: await database.count('target.lines'), stops: await database.count('target.stops') },
  };
}
