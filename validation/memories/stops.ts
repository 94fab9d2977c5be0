// Remembers stop points and their assignments, and finds the quay and position of a stop point.
// An assignment ties a stop point to a quay, or to a flexible area. `sharedQuays` and `sharedAreas` are from the shared
// files, whose names start with an underscore. An `Id` is a number that stands for an id's text, with 0 for none.
import { addStopPlace, type Place, type Places } from '../../formats/netex/stop-register.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { perDelivery, perFile } from '../reading/memory.js';
import { ASSIGNMENT, LINK } from './paths.js';

export interface Point {
  latitude: number;
  longitude: number;
}

const STOP_PLACE = 'SiteFrame/stopPlaces/StopPlace';
const AREA = 'ServiceFrame/stopAssignments/FlexibleStopAssignment';

export const stopsOfDelivery = perDelivery(
  () => ({
    points: new Set<Id>(),
    sharedQuays: new Map<Id, Id>(),
    ownPlaces: new Map() as Places,
    sharedAreas: new Set<Id>(),
    linkEnds: new Map<Id, [from: Id, to: Id]>(),
    /** Stop points whose coordinates were asked for and not found. */
    unplaced: new Set<Id>(),
  }),
  {
    'ServiceFrame/scheduledStopPoints/ScheduledStopPoint': ({ points }, { id }) => points.add(id),
    [ASSIGNMENT]: ({ sharedQuays }, node) =>
      node.file.isShared && sharedQuays.set(node.targetOf('ScheduledStopPointRef'), node.targetOf('QuayRef')),
    [AREA]: ({ sharedAreas }, node) => node.file.isShared && sharedAreas.add(node.targetOf('ScheduledStopPointRef')),
    [LINK]: ({ linkEnds }, node) => linkEnds.set(node.id, [node.targetOf('FromPointRef'), node.targetOf('ToPointRef')]),
    [STOP_PLACE]: ({ ownPlaces }, node) =>
      node.file.delivery.reading.ownStops === 'delivery' && addStopPlace(ownPlaces, node),
  },
);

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
  const { sharedAreas } = stopsOfDelivery(file.delivery);
  return (point) => areas.size + sharedAreas.size > 0 && (areas.has(point) || sharedAreas.has(point));
}

/** The quay of a stop point: by the shared files if they assign any, else by the file at hand. */
export function quayOf(file: DeliveryFile, point: Id): Id {
  const { sharedQuays } = stopsOfDelivery(file.delivery);
  return (sharedQuays.size > 0 ? sharedQuays : stopsOfFile(file).quays).get(point) ?? 0;
}

/** Looks for a stop point's quay in the stop register, then in the delivery, and last in the airports table. */
function lookUp(file: DeliveryFile, point: Id): Place | undefined {
  const { registers, reading } = file.delivery;
  const { ownPlaces, unplaced } = stopsOfDelivery(file.delivery);
  const quay = file.textOf(quayOf(file, point));
  const found =
    reading.ownStops === 'file'
      ? stopsOfFile(file).ownPlaces.get(quay)
      : (registers.stops?.get(quay) ?? ownPlaces.get(quay) ?? registers.fallback?.get(quay));
  // Entur does not give a quay the position of its stop place.
  const place =
    found?.isAtStopPlace && reading.isEntur ? { ...found, latitude: undefined, longitude: undefined } : found;
  if (place?.latitude === undefined && !areasIn(file)(point)) unplaced.add(point);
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
