import type { Database } from '../base/database.js';
import { ownSqlFor } from '../pipeline/own-sql.js';
import { SqlSteps } from '../pipeline/sql-steps.js';
import type { SqlContext } from '../pipeline/stage.js';
import type { Settings } from '../settings/definitions.js';
import { chains } from './chains/stage.js';
import { journeys } from './journeys/stage.js';
import { patterns } from './patterns/stage.js';

/** Makes a timetable of `target.legs` outside any run, by the stages of one, so that its ids and rules are a run's. */
export async function timetableFromLegs(
  database: Database,
  settings: Settings,
  progress?: (text: string) => void,
): Promise<void> {
  for (const stage of [chains, patterns, journeys]) {
    const options = { ownSql: ownSqlFor(stage.sql ?? [], settings.sqlFolder), progress };
    const context: SqlContext = { settings, sqlSteps: (...schemas) => SqlSteps.begin(database, schemas, options) };
    await (await import(stage.work.href)).run(context);
  }
}
