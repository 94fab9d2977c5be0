import { type Place, readStopRegister } from '../../formats/netex/stop-register.js';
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
  const register = path ? [...(await readStopRegister(path)).values()] : [];
  return {
    airports: path ? withQuays(airports, register) : airports,
    airlines: readAirlines(referencePath('airlines', settings)),
    authority: readAuthority(referencePath('authority', settings)),
    register_places: register.map((place) => ({ ...place, stop_place_id: place.stopPlaceId })),
  };
}
