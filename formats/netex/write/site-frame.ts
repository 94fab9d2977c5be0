import { groupBy } from '../../../base/grouping.js';
import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Stop, Timetable } from '../../../timetable/model.js';
import { type Position, stationsOf } from '../../../timetable/stations.js';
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

const quay = (stop: Stop): Child =>
  stop.quay_id !== null && object(stop.quay_id, field('Name', stop.name), group('Centroid', location(stop)));

/** The stop places and quays that the stops are assigned to. Each has the mode of a line that calls there. */
export function siteFrame({ dataset, stops, lines }: Timetable, name: string, ...header: Child[]): XmlElement {
  const modes = new Map(
    lines.flatMap(({ mode, patterns }) =>
      patterns.flatMap((pattern) => pattern.stops.map(({ stop_id }) => [stop_id, profileMode(mode)])),
    ),
  );
  const stopPlaces = stationsOf(stops).map((station) => {
    const mode = modes.get(station.stops[0]?.id ?? '') ?? 'unknown';
    const quays = [...groupBy(station.stops, ({ quay_id }) => quay_id).values()].map(([first]) => first && quay(first));
    return object(
      station.id,
      field('Name', station.name),
      group('Centroid', location(station)),
      mode in PLACE_TYPES && field('TransportMode', mode),
      field('StopPlaceType', PLACE_TYPES[mode] ?? 'other'),
      group('quays', quays),
    );
  });
  return object(`${dataset.codespace}:SiteFrame:${name}`, header, group('stopPlaces', stopPlaces));
}
