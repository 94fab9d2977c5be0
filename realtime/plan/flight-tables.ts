// What real time needs to run the nightly job's SQL outside a run. It keeps in memory the small tables that the SQL
// reads beside the feed's rows, since it must not hold the stores open.
import type { Database } from '../../base/database.js';
import type { TableRow } from '../../base/sql-files.js';
import { ownSqlFor } from '../../pipeline/own-sql.js';
import { insertRows, queryIn } from '../../pipeline/sql-steps.js';

const NAMES = ['source.airports', 'source.airport_periods', 'source.airlines', 'target.chain_settings'] as const;

export type FlightTables = { [Name in (typeof NAMES)[number]]: TableRow<Name>[] };

/** Reads them from the attached stores of a timetable of flights. */
export async function readFlightTables(database: Database): Promise<FlightTables> {
  const tables: Record<string, object[]> = {};
  for (const name of NAMES) tables[name] = await database.tableRows(name);
  return tables as FlightTables;
}

/** Runs files of the stages in order, or the user's own in their place. */
export async function fill(database: Database, files: string[], sqlFolder: string | null): Promise<void> {
  const ownSql = ownSqlFor(files, sqlFolder);
  for (const file of files) {
    const own = ownSql.get(file);
    await insertRows(database, file, await queryIn(database, file, own), own);
  }
}
