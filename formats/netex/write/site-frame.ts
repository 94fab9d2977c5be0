import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Position, Station } from '../../../timetable/model.js';
import { profileMode } from '../nordic-modes.js';
import { object } from './objects.js';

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

function stopPlace(station: Station): XmlElement {
  const mode = profileMode(station.mode);
  return object(
    station.id,
    field('Name', station.name),
    group('Centroid', location(station)),
    mode in PLACE_TYPES && field('TransportMode', mode),
    field('StopPlaceType', PLACE_TYPES[mode] ?? 'other'),
    group(
      'quays',
      station.quays.map((quay) => object(quay.id, field('Name', quay.name), group('Centroid', location(quay)))),
    ),
  );
}

/** The stop places and quays that the stops are assigned to. */
export const siteFrame = (id: string, stations: AsyncIterable<Station>, ...header: Child[]): XmlElement =>
  object(id, header, group('stopPlaces', streamed(stations, stopPlace)));
