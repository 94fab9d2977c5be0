// Fills backfill.airports and backfill.airlines, which give the history's codes their names and positions.
import type { Database } from '../../base/database.js';
import { type Airport, readAirlines, readAirports } from '../../formats/reference/tables.js';
import { defaultSettings } from '../../settings/load.js';
import { referencePath } from '../../settings/paths.js';
import { tablesKeptIn } from '../history/kept-tables.js';

/** Each set of settings that any dump was made with, the one that was used last at the end. */
const USED_SETTINGS = "select coalesce(settings, '{}') from history_dumps group by all order by max(position)";

const sitesOf = ({ iata, short_name, periods }: Airport): object[] =>
  periods.map((period) => ({ ...period, iata, name: short_name }));

/** A code is as the last table that has it says. The history must be attached. */
export async function insertNames(database: Database): Promise<void> {
  const airports = new Map<string, Airport>();
  const airlines = new Map<string, object>();
  for (const kept of await database.texts(USED_SETTINGS)) {
    const settings = { ...defaultSettings(), ...tablesKeptIn(kept, database.scratch) };
    for (const airport of readAirports(referencePath('airports', settings))) airports.set(airport.iata, airport);
    for (const airline of readAirlines(referencePath('airlines', settings))) airlines.set(airline.code, airline);
  }
  await database.insert('memory.backfill.airports', [...airports.values()].flatMap(sitesOf));
  await database.insert('memory.backfill.airlines', [...airlines.values()]);
}
