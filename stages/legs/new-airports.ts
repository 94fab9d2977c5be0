// What the test new_airport needs from outside the stores, and what it found in the form that the JSON gives.
import { type Database, sqlPath } from '../../base/database.js';
import { packagePath } from '../../base/package.js';
import type { NewAirport } from './stage.js';

const CITY_COLUMNS = 'auto_detect = false, header = true, columns = {iata: varchar, name: varchar}';

/** The airports of the dropped rows that are known to be abroad. */
export const codesAbroad = (database: Database): Promise<string[]> =>
  database.texts(`
    select iata from read_csv(${sqlPath(packagePath('data/cities.csv'))}, ${CITY_COLUMNS})
    where iata in (
      select unnest([origin, destination])
      from target.listings semi join (from target.dropped_rows where reason = 'unlisted_airport') using (row_id))`);

export async function newAirportsIn(database: Database, abroad: string[]): Promise<NewAirport[]> {
  const rows = await database.rowsOf('stages/legs/tests/new_airport.sql', { abroad });
  return rows.map((row) => ({
    airport: row.subject,
    airlines: row.airlines,
    flightNumbers: row.flight_numbers,
    flights: row.flight_count,
    legs: row.leg_count,
    firstDate: row.first_date,
    rowToAdd: row.row_to_add,
  }));
}
