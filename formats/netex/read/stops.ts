// Reads stop points, quays, stop places, tariff zones, and the links between stops.
// Each extractor turns one kind of element into rows of the source tables. Quays and stop places share the table
// `places`.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { JOINED_KEY } from '../keys.js';
import { positionOf, positionsIn } from '../positions.js';
import { stationOf } from '../stop-register.js';
import { flagOf, wheelchairAccessOf } from '../values.js';
import { versionOf } from '../version-number.js';
import { detailsOf, gtfsOf, keyValue, locationOf, orNothing } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row, RowSink } from './sink.js';
import { validityOf } from './validity.js';

/** How a traveller asks for the vehicle to stop. Undefined unless it is a request stop. */
export function requestOf(node: ReadNode, element = 'RequestMethod'): string | undefined {
  return flagOf(node, 'RequestStop') ? (node.value(element) ?? 'handSignal') : undefined;
}

/** The columns that say when a stop point or a place is in use. */
const useOf = (node: ReadNode, sink: RowSink): Row => ({
  validity_ids: validityOf(node, sink),
  is_withdrawn: node.isWithdrawn,
});

const placeOf = (node: ReadNode, sink: RowSink): Row => ({
  ...useOf(node, sink),
  ...detailsOf(node),
  ...locationOf(node.all('Centroid', 'Location')[0]),
  id: node.key,
  version: versionOf(node),
  is_quay: node.name === 'Quay',
  name: node.value('Name'),
  public_code: node.value('PublicCode') ?? (node.name === 'Quay' ? node.value('Label') : undefined),
  wheelchair_access: wheelchairAccessOf(node),
  zone_ids: orNothing(node.refs('tariffZones', '*')),
});

/** The points of a ServiceLink, from its LineString or else from the points that it passes through. */
function drawingOf(link: ReadNode): Row {
  const line = link.child('LineString') ?? link.all('projections', 'LinkSequenceProjection', 'LineString')[0];
  const passedPoints = link
    .all('passingThrough', 'PointOnLink', 'Point', 'Location')
    .map((location) => positionOf(location));
  const drawn = positionsIn(line);
  const points = drawn?.points ?? passedPoints.flatMap((position) => position?.points ?? []);
  if (points.length < 2) return {};
  (drawn ? line : link.child('passingThrough'))?.take();
  // Our own writer may have added a point at either end, to join the line to its quay. Those are dropped again.
  const joined = keyValue(link, JOINED_KEY) ?? '';
  const start = joined.includes('start') ? 1 : 0;
  const end = joined.includes('end') ? -1 : undefined;
  return {
    points: JSON.stringify(points.slice(start, end)),
    axis_order: (drawn ?? passedPoints[0])?.axisOrder,
  };
}

const link: Extractor = (node, { add }) =>
  add('links', {
    ...(node.name === 'ServiceLink' && drawingOf(node)),
    id: node.key,
    from_id: node.ref('FromPointRef'),
    to_id: node.ref('ToPointRef'),
  });

const zone: Extractor = (node, { add }) => add('zones', { id: node.key, name: node.value('Name'), gtfs: gtfsOf(node) });

export const STOPS: Extractors = {
  ScheduledStopPoint: (node, sink) =>
    sink.add('stop_points', {
      ...useOf(node, sink),
      ...detailsOf(node),
      ...locationOf(node.child('Location')),
      id: node.key,
      name: node.value('Name'),
      code: node.value('PublicCode') ?? node.value('ShortName'),
      can_board: node.flag('ForBoarding'),
      can_alight: node.flag('ForAlighting'),
      request_method: requestOf(node, 'RequestMethodType'),
      zone_ids: orNothing(node.refs('tariffZones', '*')),
    }),
  StopPlace(node, sink): void {
    // Our own writer splits a station into a part for each mode. The quays of the parts go back to the station.
    const isPart = node.child('ParentSiteRef') && node.key.includes('-for-') && stationOf(node) !== node.key;
    const id = isPart ? stationOf(node) : node.key;
    if (isPart) node.pass('Name', 'Centroid', 'tariffZones');
    else sink.add('places', { ...placeOf(node, sink), quay_ids: orNothing(node.refs('quays', 'QuayRef')) });
    for (const quay of node.all('quays', 'Quay')) sink.add('places', { ...placeOf(quay, sink), stop_place_id: id });
  },
  // A quay inside a stop place is read with that, above.
  Quay: (node, sink) =>
    node.parent?.name !== 'quays' &&
    sink.add('places', { ...placeOf(node, sink), stop_place_id: node.ref('SiteRef', 'ParentZoneRef') }),
  TariffZone: zone,
  FareZone: zone,
  ServiceLink: link,
  TimingLink: link,
};
