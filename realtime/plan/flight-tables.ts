// The small tables that the nightly job's SQL reads beside the feed's rows. Real time keeps a copy in memory, since it
// runs that SQL on extra flights and must not hold the stores open.
import type { Database } from '../../base/database.js';
import type { TableRow } from '../../base/sql-files.js';

const NAMES = ['source.airports', 'source.airport_periods', 'source.airlines', 'target.chain_settings'] as const;

export type FlightTables = { [Name in (typeof NAMES)[number]]: TableRow<Name>[] };

/** Reads them from the attached stores of a timetable of flights. */
export async function readFlightTables(database: Database): Promise<FlightTables> {
  const tables: Record<string, object[]> = {};
  for (const name of NAMES) tables[name] = await database.tableRows(name);
  return tables as FlightTables;
}
