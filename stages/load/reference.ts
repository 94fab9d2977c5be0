import { type Place, readStopRegister } from '../../formats/netex/stop-register.js';
import { type Airport, readAirlines, readAirports, readAuthority } from '../../formats/reference/tables.js';
import type { Settings } from '../../pipeline/settings/definitions.js';
import { referencePath, registerPath } from './stage.js';

/** Where several quays claim an airport, only the airports table can say which is meant. */
function quayOf(airport: Airport, quays: Place[]): Place | undefined {
  const claims = quays.filter(({ importedIds }) => importedIds.includes(`AVI:Quay:${airport.iata}`));
  return claims.length === 1 ? claims[0] : claims.find(({ id }) => id === airport.quay);
}

/** The airports table, with its quays replaced by the stop register's if the settings name one. */
async function airportsWithQuays(settings: Settings): Promise<Airport[]> {
  const airports = readAirports(referencePath('airports', settings));
  const register = registerPath(settings);
  if (!register) return airports;
  const quays = [...(await readStopRegister(register)).values()].filter(
    ({ stopPlaceId, importedIds }) => stopPlaceId && importedIds.length > 0,
  );
  return airports.map((airport) => {
    const quay = quayOf(airport, quays);
    return { ...airport, quay: quay?.id, stop_place: quay?.stopPlaceId };
  });
}

/** The rows of each reference table. */
export const readReference = async (settings: Settings): Promise<Record<string, object[]>> => ({
  airports: await airportsWithQuays(settings),
  airlines: readAirlines(referencePath('airlines', settings)),
  authority: readAuthority(referencePath('authority', settings)),
});
