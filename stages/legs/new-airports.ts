// What the test new_airport needs from outside the stores, and what it found in the form that the JSON gives.
import type { Database } from '../../base/database.js';
import { isKnownAbroad } from '../../formats/avinor/cities.js';
import type { NewAirport } from './stage.js';

/** The airports of the dropped rows that are known to be abroad. */
export async function codesAbroad(database: Database): Promise<string[]> {
  const codes = await database.texts(`
    select distinct unnest([origin, destination])
    from target.listings semi join (from target.dropped_rows where reason = 'unlisted_airport') using (row_id)`);
  return codes.filter(isKnownAbroad);
}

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
