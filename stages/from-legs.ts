// A leg is one take-off and landing of a flight. Three stages make a timetable of legs: `chains` joins each flight's
// legs, `patterns` makes the lines and stops, and `journeys` makes the journeys and their dates.
import type { Database } from '../base/database.js';
import { importModule } from '../base/modules.js';
import { ownSqlFor } from '../pipeline/own-sql.js';
import { SqlSteps } from '../pipeline/sql-steps.js';
import type { SqlContext } from '../pipeline/stage.js';
import type { Settings } from '../settings/definitions.js';
import { chains } from './chains/stage.js';
import { storeFlightDataset } from './flight-dataset.js';
import { journeys } from './journeys/stage.js';
import { patterns } from './patterns/stage.js';

/**
 * Makes a timetable from `target.legs` outside any run, as the history and real time need to. It uses the stages that
 * follow `legs` in a run, so it gets the same ids. The caller has made the tables of schemas/legs.sql, and filled
 * `legs`.
 */
export async function timetableFromLegs(
  database: Database,
  settings: Settings,
  progress?: (text: string) => void,
): Promise<void> {
  await storeFlightDataset(database);
  for (const stage of [chains, patterns, journeys]) {
    const options = { ownSql: ownSqlFor(stage.sql ?? [], settings.sqlFolder), progress };
    const context: SqlContext = { settings, sqlSteps: (...schemas) => SqlSteps.begin(database, schemas, options) };
    await (await importModule<{ run(context: SqlContext): Promise<unknown> }>(stage.work)).run(context);
  }
}
