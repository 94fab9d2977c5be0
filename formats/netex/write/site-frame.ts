import { groupBy } from '../../../base/grouping.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Position, Station } from '../../../timetable/model.js';
import { profileMode } from '../nordic-modes.js';
import { partId } from '../values.js';
import { localRef, object } from './objects.js';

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

// A number near zero would otherwise be written with an exponent, which is no XML decimal.
const degrees = (value: number | null): string | undefined =>
  value !== null && Math.abs(value) < 1e-6 ? value.toFixed(9) : value?.toString();

export const location = ({ longitude, latitude }: Position): Child =>
  group('Location', field('Longitude', degrees(longitude)), field('Latitude', degrees(latitude)));

const modesOf = ({ modes }: { modes: string[] }): string[] => [...new Set(modes.map(profileMode))].sort();

function stopPlace(station: Station, parentId?: string): XmlElement {
  const modes = modesOf(station);
  const [mode = '', ...others] = modes.every((name) => name in PLACE_TYPES) ? modes : [];
  return object(
    station.id,
    field('Name', station.name),
    group('Centroid', location(station)),
    parentId !== undefined && localRef('ParentSiteRef', parentId),
    field('TransportMode', mode || undefined),
    field('OtherTransportModes', others.join(' ') || undefined),
    field('StopPlaceType', PLACE_TYPES[mode] ?? 'other'),
    group(
      'quays',
      station.quays.map((quay) => object(quay.id, field('Name', quay.name), group('Centroid', location(quay)))),
    ),
  );
}

/** A stop place has one mode, so a station with quays of several becomes a parent with a part for each. */
function stopPlaces(station: Station): Child {
  const parts = [...groupBy(station.quays, (quay) => modesOf(quay).join('-'))];
  if (parts.length < 2) return stopPlace(station);
  return [
    stopPlace({ ...station, modes: [], quays: [] }),
    parts.map(([modes, quays]) =>
      stopPlace({ ...station, id: partId(station.id, modes), modes: modes.split('-'), quays }, station.id),
    ),
  ];
}

/** The stop places and quays that the stops are assigned to. */
export const siteFrame = (id: string, stations: AsyncIterable<Station>, ...header: Child[]): XmlElement =>
  object(id, header, group('stopPlaces', streamed(stations, stopPlaces)));
