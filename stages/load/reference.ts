import type { Database } from '../../base/database.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import type { Place } from '../../formats/netex/stop-register.js';
import { readExtraFlights } from '../../formats/reference/extra-flights.js';
import { readQuays } from '../../formats/reference/quays.js';
import { readStopRegister, registerRows } from '../../formats/reference/stop-register.js';
import { type Airport, readAirlines, readAirports, readAuthority } from '../../formats/reference/tables.js';
import type { Settings } from '../../settings/definitions.js';
import { referencePath, registerPath } from '../../settings/paths.js';

/** Where several quays claim an airport, only the airports table can say which is meant. */
function quayOf(airport: Airport, quays: Place[]): Place | undefined {
  const claims = quays.filter(({ importedIds }) => importedIds.includes(`AVI:Quay:${airport.iata}`));
  return claims.length === 1 ? claims[0] : claims.find(({ id }) => id === airport.quay);
}

function withQuays(airports: Airport[], register: Place[]): Airport[] {
  const quays = register.filter(({ stopPlaceId, importedIds }) => stopPlaceId && importedIds.length > 0);
  return airports.map((airport) => {
    const quay = quayOf(airport, quays);
    return { ...airport, quay: quay?.id, stop_place: quay?.stopPlaceId };
  });
}

/** The rows of each reference table. If the settings name a stop register, its quays replace those of the airports table. */
export async function readReference(settings: Settings): Promise<Record<string, object[]>> {
  const airports = readAirports(referencePath('airports', settings));
  const path = registerPath(settings);
  const places = path ? await readStopRegister(path) : undefined;
  const register = [...(places?.values() ?? [])];
  const airlines = readAirlines(referencePath('airlines', settings));
  const codes = [airports.map(({ iata }) => iata), airlines.map(({ code }) => code)] as const;
  return {
    // GTFS has no way to say which airport a quay is.
    airports: register.some(({ isFromGtfs }) => !isFromGtfs) ? withQuays(airports, register) : airports,
    airlines,
    extra_flights: settings.extraFlights ? readExtraFlights(settings.extraFlights, ...codes) : [],
    authority: readAuthority(referencePath('authority', settings)),
    register_places: registerRows(register),
    given_quays: settings.quays ? readQuays(settings.quays, places) : [],
  };
}

export async function storeReference(database: Database, settings: Settings): Promise<void> {
  const reference = await readReference(settings);
  await defineSchema(database, readSchema('schemas/reference.sql'));
  for (const [table, rows] of Object.entries(reference)) await database.insert(`source.${table}`, rows);
}
