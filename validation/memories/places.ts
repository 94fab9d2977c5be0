// Remembers the stop points, quays and stop places of a delivery that is read as a whole, and where they are.
// A journey calls at a stop point. An assignment ties that to a quay or a stop place, and any of the three may have
// the name and the position. An `Id` is a number that stands for a text, with 0 for none.
import { metresBetween, type Point } from '../../base/geography.js';
import { append } from '../../base/grouping.js';
import type { Clock } from '../../base/zone-clocks.js';
import { positionOf } from '../../formats/netex/positions.js';
import { isWithdrawn } from '../../formats/netex/values.js';
import type { Delivery, Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { perWhole } from '../reading/memory.js';
import { clockIn, frameClockOf } from './clocks.js';
import type { Journey } from './journeys.js';
import type { Call } from './passing-times.js';

export interface Position {
  point: Point;
  /** Set for degrees that do not say which number is the latitude. */
  maySwap: boolean;
}

export interface Place {
  spot: Spot;
  name: Id;
  position?: Position;
  /** Set if it names a time zone itself, and if a frame around it does. */
  ownClock?: Clock;
  frameClock?: Clock;
  hasType: boolean;
}

export interface StopAssignment {
  spot: Spot;
  quay: Id;
  stopPlace: Id;
}

/** The text of a name. From NeTEx 2.0 on it may be in child elements, one for each language. */
export const nameOf = (node: Element, element = 'Name'): string | undefined =>
  node.value(element) ?? node.all(element, '*').find(({ text }) => text)?.text;

/**
 * Many systems write 0, 0 for a position that they do not know. Some convert that from a projection first, which gives
 * a point on the equator. All of these lie in the open sea of the Gulf of Guinea.
 */
export const isAtZero = ([latitude, longitude]: Point): boolean => Math.abs(latitude) < 3 && Math.abs(longitude) < 4.6;

/** Whether a Location is 0 0 as it is written, in whatever system. */
export const isWrittenAsZero = (location: Element): boolean =>
  !location.child('Latitude') && /^0[0.]*\s+0[0.\s]*$/.test(location.value('gml:pos') ?? '');

function positionAt(location?: Element): Position | undefined {
  const found = location && !isWrittenAsZero(location) ? positionOf(location, 'gml:') : undefined;
  const point = found?.points[0];
  return point && !isAtZero(point) ? { point, maySwap: found.axisOrder !== undefined } : undefined;
}

function placeOf(node: Element): Place {
  return {
    spot: spotOf(node),
    name: node.file.delivery.texts.numberOf(nameOf(node) ?? nameOf(node, 'ShortName')),
    position: positionAt(node.child('Location') ?? node.all('Centroid', 'Location')[0]),
    ownClock: clockIn(node.child('Locale')),
    frameClock: frameClockOf(node),
    hasType: node.child('StopPlaceType') !== undefined,
  };
}

/** The id of an object that is a child of this one, or that a child refers to. */
const named = (node: Element, name: string): Id => node.targetOf(`${name}Ref`) || (node.child(name)?.id ?? 0);

/** Of several definitions the last counts, but it keeps a name or a position that only an earlier one has. */
function addPlace(places: Map<Id, Place>, node: Element): void {
  if (!node.id || isWithdrawn(node)) return;
  const place = placeOf(node);
  const earlier = places.get(node.id);
  place.name ||= earlier?.name ?? 0;
  place.position ??= earlier?.position;
  places.set(node.id, place);
}

export const placesOf = perWhole(
  () => ({
    points: new Map<Id, Place>(),
    quays: new Map<Id, Place>(),
    stopPlaces: new Map<Id, Place>(),
    /** The stop place of each quay, and the stop places that others lie in. */
    homes: new Map<Id, Id>(),
    parents: new Set<Id>(),
    /** By stop point. */
    assignments: new Map<Id, StopAssignment[]>(),
    /** The stop points that stand for an area. */
    areas: new Set<Id>(),
  }),
  {
    // The reader keeps only what is watched, and positions and zones are read by the defaults of their frames.
    '//FrameDefaults': () => {},
    '//ScheduledStopPoint|FareScheduledStopPoint': ({ points }, node) => addPlace(points, node),
    '//Quay'({ quays, homes }, node): void {
      addPlace(quays, node);
      const home =
        node.closest(({ name }) => name === 'StopPlace')?.id ||
        node.targetOf('SiteRef') ||
        node.targetOf('ParentZoneRef');
      if (home && !homes.has(node.id)) homes.set(node.id, home);
    },
    '//StopPlace'({ stopPlaces, homes, parents }, node): void {
      addPlace(stopPlaces, node);
      for (const { target } of node.all('quays', 'QuayRef')) homes.set(target, node.id);
      parents.add(node.targetOf('ParentSiteRef'));
    },
    '//PassengerStopAssignment'({ assignments }, node): void {
      const point = named(node, 'ScheduledStopPoint') || named(node, 'FareScheduledStopPoint');
      const quay = named(node, 'Quay');
      const stopPlace = named(node, 'StopPlace');
      const isKnown = assignments.get(point)?.some((other) => other.quay === quay && other.stopPlace === stopPlace);
      if (point && !isKnown && !isWithdrawn(node)) append(assignments, point, { spot: spotOf(node), quay, stopPlace });
    },
    '//FlexibleStopAssignment': ({ areas }, node) => areas.add(named(node, 'ScheduledStopPoint')),
  },
);

/** The stop point of a passing time or a Call, or 0. */
export const pointOf = ({ details }: Journey, call: Call): Id =>
  details?.hasCalls ? call.stopRef : (call.stop?.point ?? 0);

/** The quay and the stop place of an assignment, as far as the delivery has them. */
export function endsOfAssignment(delivery: Delivery, { quay, stopPlace }: StopAssignment): (Place | undefined)[] {
  const { quays, stopPlaces, homes } = placesOf(delivery);
  return [quays.get(quay), stopPlaces.get(stopPlace || (homes.get(quay) ?? 0))];
}

/** The quays and stop places that a stop point is assigned to, and then the stop point itself. */
export function placesAt(delivery: Delivery, point: Id): Place[] {
  const { points, assignments } = placesOf(delivery);
  const assigned = assignments.get(point)?.flatMap((assignment) => endsOfAssignment(delivery, assignment)) ?? [];
  return [...assigned, points.get(point)].filter((place) => place !== undefined);
}

function registered({ registers, texts }: Delivery, id: Id): Position | undefined {
  const { latitude, longitude } = registers.stops?.get(texts.textOf(id)) ?? {};
  return latitude === undefined || longitude === undefined
    ? undefined
    : { point: [latitude, longitude], maySwap: false };
}

/** Where a stop point may be: at the quay or else the stop place of each of its assignments, or else where it says. */
export function positionsAt(delivery: Delivery, point: Id): Position[] {
  const { points, assignments, areas } = placesOf(delivery);
  if (areas.has(point)) return [];
  const own = points.get(point)?.position;
  const assigned = assignments.get(point)?.flatMap((assignment) => {
    const [quay, stopPlace] = endsOfAssignment(delivery, assignment);
    const ofQuay = quay?.position ?? registered(delivery, assignment.quay);
    return ofQuay ?? own ?? stopPlace?.position ?? registered(delivery, assignment.stopPlace) ?? [];
  });
  return assigned ?? (own ? [own] : []);
}

/** The other way to read a position, or the same if there is only one. */
export const swapped = ({ point, maySwap }: Position): Point => (maySwap ? [point[1], point[0]] : point);

/** The least distance that two positions can be apart. Two that may be swapped are taken to be written alike. */
export function leastMetres(from: Position, to: Position): number {
  const asWritten = metresBetween(from.point, to.point);
  if (!from.maySwap && !to.maySwap) return asWritten;
  return Math.min(asWritten, metresBetween(swapped(from), swapped(to)));
}
