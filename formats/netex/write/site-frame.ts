// Turns stations into the stop places of a SiteFrame, in the Nordic profile and the European one (EPIP).
// A station is a stop place with its quays. A stop that has no stop place gets a station that is made up for its quay.
import { groupBy } from '../../../base/grouping.js';
import { type Child, group, streamed } from '../../../base/xml/builder.js';
import type { Station, Zone } from '../../../timetable/model.js';
import { profileMode } from '../nordic-modes.js';
import { partId } from '../values.js';
import { tariffZone } from './details.js';
import { type StopPlace, type StopPlaceKind, stopPlaceElement } from './elements.js';
import type { Profile } from './objects.js';

/** The StopPlaceType of each mode that a stop place can have. */
const PLACE_TYPES: Record<string, string> = {
  air: 'airport',
  bus: 'onstreetBus',
  cableway: 'liftStation',
  coach: 'coachStation',
  metro: 'metroStation',
  rail: 'railStation',
  tram: 'onstreetTram',
  water: 'ferryStop',
};

const PARENT: StopPlaceKind = { otherModes: [], type: 'other', isParent: true };

const modesOf = ({ modes }: { modes: string[] }): string[] => [...new Set(modes.map(profileMode))].sort();

function kindOf(place: StopPlace): StopPlaceKind {
  const modes = modesOf(place);
  const [mode, ...otherModes] = modes.every((name) => name in PLACE_TYPES) ? modes : [];
  // Planners look for zones on the stop place, so it has them where its quays agree.
  const doQuaysAgree = new Set(place.quays.map(({ zone_ids }) => String(zone_ids))).size === 1;
  return {
    mode,
    otherModes,
    type: PLACE_TYPES[mode ?? ''] ?? 'other',
    zoneIds: doQuaysAgree ? place.quays[0]?.zone_ids : null,
  };
}

/** A stop place has one mode, so a station with quays of several becomes a parent with a part for each. */
function stopPlaces(profile: Profile, station: Station): Child {
  const write = (place: StopPlace, parentId?: string): Child =>
    stopPlaceElement(profile, place, kindOf(place), parentId);
  const quaysByModes = groupBy(station.quays, (quay) => modesOf(quay).join('-'));
  if (quaysByModes.size < 2) return write(station);

  const { id, name, latitude, longitude } = station;
  const parent = stopPlaceElement(profile, { ...station, quays: [] }, PARENT);
  const parts = [...quaysByModes].map(([modes, quays]) =>
    write({ id: partId(id, modes), name, latitude, longitude, modes: modes.split('-'), quays }, id),
  );
  return [parent, parts];
}

/** What a SiteFrame holds: the stop places and quays that the stops are assigned to, and their zones. */
export const sites = (
  profile: Profile,
  stations: AsyncIterable<Station>,
  zones: AsyncIterable<Zone> | false,
): Child => [
  group(
    'stopPlaces',
    streamed(stations, (station) => stopPlaces(profile, station)),
  ),
  zones && group('tariffZones', streamed(zones, tariffZone)),
];
