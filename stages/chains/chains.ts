// The chains stage: joins the legs of one flight end to end, so that BOO-RET and RET-LKN become BOO-RET-LKN.
import type { SqlContext, StageResult } from '../../pipeline/stage.js';
import { type ChainsFacts, SQL, schemas } from './stage.js';

export async function run(context: SqlContext): Promise<StageResult<ChainsFacts>> {
  const steps = await context.sqlSteps(...schemas());
  const { database } = steps;
  // The SQL files read the longest layover from this table. The setting is in milliseconds.
  await database.run('insert into target.chain_settings values ($seconds)', {
    seconds: context.settings.maxLayover / 1000,
  });
  await steps.fill(SQL);
  return {
    rowsIn: await database.count('target.legs'),
    rowsOut: await database.count('target.chains'),
    // Every chain with more than one leg has exactly one leg at position 2.
    facts: { multiLeg: await database.count('target.chain_legs where position = 2') },
  };
}
