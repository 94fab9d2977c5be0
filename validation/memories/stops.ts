// Remembers stop points and their assignments, and finds the quay and position of a stop point.
// An assignment ties a stop point to a quay, or to a flexible area. `sharedQuays` and `sharedAreas` are from the shared
// files, whose names start with an underscore. An `Id` is a number that stands for an id's text, with 0 for none.
import { addStopPlace, type Place, type Places } from '../../formats/netex/stop-register.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { handover } from '../reading/handover.js';
import { handOverAt, perDelivery, perFile } from '../reading/memory.js';
import { ASSIGNMENT, LINK } from './paths.js';

export interface Point {
  latitude: number;
  longitude: number;
}

const STOP_PLACE = 'SiteFrame/stopPlaces/StopPlace';
const AREA = 'ServiceFrame/stopAssignments/FlexibleStopAssignment';

/** On the main thread, all the stop points, and those whose coordinates were asked for and not found. */
export const stopPointsOf = perDelivery(() => ({ all: new Set<Id>(), unplaced: new Set<Id>() }));

const handOverPoint = handover('stop point', (row) => stopPointsOf(row.delivery).all.add(row.id()));
const handOverUnplaced = handover('unplaced stop point', (row) => stopPointsOf(row.delivery).unplaced.add(row.id()));

handOverAt('ServiceFrame/scheduledStopPoints/ScheduledStopPoint', ({ file, id }) => handOverPoint(file).id(id));

const stopsOfDelivery = perDelivery(
  () => ({
    sharedQuays: new Map<Id, Id>(),
    ownPlaces: new Map() as Places,
    sharedAreas: new Set<Id>(),
    linkEnds: new Map<Id, [from: Id, to: Id]>(),
  }),
  {
    [ASSIGNMENT]: ({ sharedQuays }, node) =>
      node.file.isShared && sharedQuays.set(node.targetOf('ScheduledStopPointRef'), node.targetOf('QuayRef')),
    [AREA]: ({ sharedAreas }, node) => node.file.isShared && sharedAreas.add(node.targetOf('ScheduledStopPointRef')),
    [LINK]: ({ linkEnds }, node) => linkEnds.set(node.id, [node.targetOf('FromPointRef'), node.targetOf('ToPointRef')]),
    [STOP_PLACE]: ({ ownPlaces }, node) =>
      node.file.delivery.reading.ownStops === 'delivery' && addStopPlace(ownPlaces, node),
  },
);

/** The stop points that a ServiceLink goes from and to, by this file or a shared one. */
export const linkEndsOf = ({ delivery }: DeliveryFile, link: Id): [from: Id, to: Id] | undefined =>
  stopsOfDelivery(delivery).linkEnds.get(link) ?? stopsOfDelivery(delivery.shared).linkEnds.get(link);

const stopsOfFile = perFile(
  () => ({
    quays: new Map<Id, Id>(),
    areas: new Set<Id>(),
    ownPlaces: new Map() as Places,
    places: new Map<Id, Place | undefined>(),
  }),
  {
    [ASSIGNMENT]: ({ quays }, node) => quays.set(node.targetOf('ScheduledStopPointRef'), node.targetOf('QuayRef')),
    [AREA]: ({ areas }, node) => areas.add(node.targetOf('ScheduledStopPointRef')),
    [STOP_PLACE]: ({ ownPlaces }, node) =>
      node.file.delivery.reading.ownStops === 'file' && addStopPlace(ownPlaces, node),
  },
);

/** Tells whether a stop point is an area, and so has no quay, by this file or a shared one. */
export function areasIn(file: DeliveryFile): (point: Id) => boolean {
  const { areas } = stopsOfFile(file);
  const { sharedAreas } = stopsOfDelivery(file.delivery.shared);
  return (point) => areas.size + sharedAreas.size > 0 && (areas.has(point) || sharedAreas.has(point));
}

/** The quay of a stop point: by the shared files if they assign any, else by the file at hand. */
export function quayOf(file: DeliveryFile, point: Id): Id {
  const { sharedQuays } = stopsOfDelivery(file.delivery.shared);
  return (sharedQuays.size > 0 ? sharedQuays : stopsOfFile(file).quays).get(point) ?? 0;
}

/** Looks for a stop point's quay in the stop register, then in this file and the shared ones, and last in the airports table. */
function lookUp(file: DeliveryFile, point: Id): Place | undefined {
  const { registers, reading, shared } = file.delivery;
  const quay = file.textOf(quayOf(file, point));
  const own = stopsOfDelivery(file.delivery).ownPlaces.get(quay) ?? stopsOfDelivery(shared).ownPlaces.get(quay);
  const found =
    reading.ownStops === 'file'
      ? stopsOfFile(file).ownPlaces.get(quay)
      : (registers.stops?.get(quay) ?? own ?? registers.fallback?.get(quay));
  // Entur does not give a quay the position of its stop place.
  const place =
    found?.isAtStopPlace && reading.isEntur ? { ...found, latitude: undefined, longitude: undefined } : found;
  if (place?.latitude === undefined && !areasIn(file)(point)) handOverUnplaced(file).id(point);
  return place;
}

/** The quay of a stop point, with its position and mode. Each is looked up once for a file. */
export function placeOf(file: DeliveryFile, point: Id): Place | undefined {
  const { places } = stopsOfFile(file);
  const known = places.get(point);
  if (known || places.has(point)) return known;
  const place = lookUp(file, point);
  places.set(point, place);
  return place;
}

export const hasPosition = (place?: Place): place is Place & Point => place?.latitude !== undefined;
