// Reads the tables that the settings name, such as airports and extra flights, into the source store.

import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { readSchema } from '../../base/table-definitions.js';
import { FLIGHT_CODESPACE } from '../../formats/avinor/flights.js';
import type { Place } from '../../formats/netex/stop-register.js';
import { readExtraFlights } from '../../formats/reference/extra-flights.js';
import { readQuays } from '../../formats/reference/quays.js';
import { readStopRegister, registerRows } from '../../formats/reference/stop-register.js';
import { type Airport, readAirlines, readAirports, readAuthority } from '../../formats/reference/tables.js';
import type { OnNote, TableNote } from '../../formats/reference/unknown-columns.js';
import type { Settings } from '../../settings/definitions.js';
import { referencePath, registerPath } from '../../settings/paths.js';

/**
 * The airport's quay in the stop register: the one whose imported ids name the airport's code. If several do, the
 * airports table says which is meant.
 */
function quayOf(airport: Airport, quays: Place[]): Place | undefined {
  const claims = quays.filter(({ importedIds }) => importedIds.includes(`${FLIGHT_CODESPACE}:Quay:${airport.iata}`));
  return claims.length === 1 ? claims[0] : claims.find(({ id }) => id === airport.quay);
}

function withQuays(airports: Airport[], register: Place[]): Airport[] {
  const quays = register.filter(({ stopPlaceId, importedIds }) => stopPlaceId && importedIds.length > 0);
  return airports.map((airport) => {
    const quay = quayOf(airport, quays);
    return { ...airport, quay: quay?.id, stop_place: quay?.stopPlaceId };
  });
}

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
  const airportCodes = airports.map(({ iata }) => iata);
  const airlineCodes = airlines.map(({ code }) => code);
  const { extraFlights, quays } = settings;
  return {
    airports: isNetexRegister ? withQuays(airports, places) : airports,
    airlines,
    extra_flights: extraFlights ? readExtraFlights(extraFlights, airportCodes, airlineCodes, onNote) : [],
    authority: readAuthority(referencePath('authority', settings), onNote),
    register_places: registerRows(places),
    given_quays: quays ? readQuays(quays, register, onNote) : [],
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
