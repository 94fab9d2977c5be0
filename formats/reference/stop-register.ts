import { badInput } from '../../base/failure.js';
import { withBundle, xmlMembers } from '../../base/files/bundle.js';
import { type Place, type Places, readStopPlaces } from '../netex/stop-register.js';

const isGtfsStops = (name: string): boolean => /(^|\/)stops\.txt$/i.test(name);

/** Reads a stop register: NeTEx with stop places, or GTFS whose stop ids are those of quays. */
export async function readStopRegister(path: string): Promise<Places> {
  const places = await withBundle(path, async (bundle) => {
    const stops = bundle.members.find(({ name }) => isGtfsStops(name));
    return stops ? (await import('../gtfs/stop-register.js')).readStops(stops) : readStopPlaces(xmlMembers(bundle));
  });
  if (places.size === 0) throw badInput(`${path} is not a stop register: it has no StopPlace.`);
  return places;
}

/** The places as rows of source.register_places. */
export const registerRows = (places: Place[]): object[] =>
  places.map((place) => ({
    ...place,
    stop_place_id: place.stopPlaceId,
    public_code: place.publicCode,
    wheelchair_access: place.wheelchairAccess,
  }));
