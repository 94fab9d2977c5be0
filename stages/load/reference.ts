// Reads the tables that the settings name, such as airports and extra flights, into the source store.

import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { readSchema } from '../../base/table-definitions.js';
import { readExtraFlights } from '../../formats/reference/extra-flights.js';
import { readQuays } from '../../formats/reference/quays.js';
import { readStopRegister, registerRows } from '../../formats/reference/stop-register.js';
import { readAirlines, readAirports, readAuthority } from '../../formats/reference/tables.js';
import { readTransfers } from '../../formats/reference/transfers.js';
import type { OnNote, TableNote } from '../../formats/reference/unknown-columns.js';
import type { Settings } from '../../settings/definitions.js';
import { referencePath, registerPath } from '../../settings/paths.js';
import { airportRows } from './airport-rows.js';
import { periodsInRegister } from './register-quays.js';

/**
 * The rows of each reference table, by its name in the source store. If the settings name a stop register, its quays
 * replace those of the airports table. `onNote` is told of the columns that are not read.
 */
export async function readReference(settings: Settings, onNote?: OnNote): Promise<Record<string, object[]>> {
  const airports = readAirports(referencePath('airports', settings), onNote);
  const airlines = readAirlines(referencePath('airlines', settings), onNote);
  const path = registerPath(settings);
  const register = path ? await readStopRegister(path) : undefined;
  const places = [...(register?.values() ?? [])];
  // Only a NeTEx register can say which airport a quay is.
  const isNetexRegister = places.some(({ isFromGtfs }) => !isFromGtfs);
  const airportQuays = places.filter(({ validity }) => validity);
  const rows = airports.map((airport) =>
    airportRows(airport, isNetexRegister ? periodsInRegister(airport, airportQuays, onNote) : airport.periods),
  );
  const airportCodes = airports.map(({ iata }) => iata);
  const airlineCodes = airlines.map(({ code }) => code);
  const { extraFlights, quays, transfers } = settings;
  return {
    airports: rows.map(({ airport }) => airport),
    airport_periods: rows.flatMap(({ periods }) => periods),
    airlines,
    extra_flights: extraFlights ? readExtraFlights(extraFlights, airportCodes, airlineCodes, onNote) : [],
    authority: readAuthority(referencePath('authority', settings), onNote),
    register_places: registerRows(places),
    given_quays: quays ? readQuays(quays, register, onNote) : [],
    given_transfers: transfers ? readTransfers(transfers, onNote) : [],
  };
}

/** Stores the tables, and gives a warning for the columns that are not read. */
export async function storeReference(database: Database, settings: Settings): Promise<TableNote[]> {
  const notes: TableNote[] = [];
  const reference = await readReference(settings, (note) => notes.push(note));
  await defineSchema(database, readSchema('schemas/reference.sql'));
  for (const [table, rows] of Object.entries(reference)) await database.insert(`source.${table}`, rows);
  return notes;
}
