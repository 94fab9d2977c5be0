// The rules on stops and positions that hold in any NeTEx.
// A journey calls at a stop point. An assignment ties that to a quay or a stop place.
import { figure } from '../../../base/wording.js';
import { isKnownSystem, listsIn, positionOf, positionsIn, systemOf } from '../../../formats/netex/positions.js';
import { gapsOf, isAllRead } from '../../memories/gaps.js';
import { journeysIn } from '../../memories/journeys.js';
import { isUsed, USES } from '../../memories/open-references.js';
import {
  endsOfAssignment,
  isAtZero,
  isWrittenAsZero,
  leastMetres,
  type Place,
  placesAt,
  placesOf,
} from '../../memories/places.js';
import type { Delivery, Id } from '../../reading/delivery.js';
import type { Element } from '../../reading/element.js';
import { at, type Check, type Raise, type Rule } from '../rule.js';

const QUAY_METRES = 100;
const STOP_PLACE_METRES = 500;
const IMPOSSIBLE_METRES = 50_000;

/** What is impossible about the numbers of a Location, a line or a ring, if anything is. */
function positionFault(node: Element): string | undefined {
  const lists = listsIn(node, 'gml:').filter(({ text }) => text);
  const degrees = [node.value('Latitude'), node.value('Longitude')].filter(Boolean);
  const [first] = lists;
  if (!first && degrees.length < 2) return undefined;
  const isLocation = node.name === 'Location';
  const found = isLocation ? positionOf(node, 'gml:') : positionsIn(node, 'gml:');
  if (isWrittenAsZero(node) || found?.points.some(isAtZero))
    return 'The position is at or near 0, 0, which stands for one that is not known.';
  if (found) return undefined;
  const system = systemOf(first ?? node);
  if (!isKnownSystem(system)) return void gapsOf(node.file.delivery).unknownSystems.add(structuredClone(system));
  const numbers = isLocation ? `The position ${first?.text ?? degrees.join(' ')}` : 'One of the positions';
  return system
    ? `${numbers} is not one that the system ${system} has.`
    : `${numbers} is not in degrees, and no srsName or DefaultLocationSystem names another system.`;
}

const impossiblePositions = at(['//Location', '//gml:LineString|gml:LinearRing'], (node, raise) => {
  const fault = positionFault(node);
  if (fault) raise(node, fault);
});

/** Checks what the delivery lacks, which can be known only if all its files could be read. */
export const ofWhole = (look: (delivery: Delivery, raise: Raise) => void): Check => ({
  inDelivery: (delivery, raise) => isAllRead(delivery) && look(delivery, raise),
});

/** A delivery without journeys is a register, whose stops and lines are there for others to use. */
export const hasJourneys = ({ files }: Delivery): boolean => files.some((file) => journeysIn(file).all.length > 0);

const nameless = ofWhole((delivery, raise) => {
  const { points, stopPlaces, assignments, areas } = placesOf(delivery);
  for (const { spot, name } of stopPlaces.values()) if (!name) raise(spot, 'The StopPlace has no Name.');
  for (const [id, { spot, name }] of points) {
    if (name || areas.has(id) || placesAt(delivery, id).some((place) => place.name)) continue;
    // A stop place that is not in the delivery has its name where it is.
    const leadsOutside = assignments.get(id)?.some((assignment) => !endsOfAssignment(delivery, assignment)[1]);
    if (!leadsOutside) raise(spot, 'The ScheduledStopPoint has no Name, and no stop place gives it one.');
  }
});

const unused = ofWhole((delivery, raise) => {
  if (!hasJourneys(delivery)) return;
  const { points, stopPlaces, homes, assignments } = placesOf(delivery);
  const served = new Set<Id | undefined>();
  for (const [quay, home] of homes) if (isUsed(delivery, quay, USES.place)) served.add(home);
  for (const { quay, stopPlace } of [...assignments.values()].flat()) served.add(stopPlace).add(homes.get(quay));
  for (const [id, { spot }] of points)
    if (!isUsed(delivery, id, USES.stopPoint)) raise(spot, 'No pattern, call or link has the ScheduledStopPoint.');
  for (const [id, { spot }] of stopPlaces) {
    // Where there is no assignment, a stop point stands for the stop place that has the same id.
    const isServed = served.has(id) || points.has(id) || isUsed(delivery, id, USES.place);
    if (!isServed) raise(spot, 'Nothing refers to the StopPlace or its quays.');
  }
});

const metresApart = (from?: Place, to?: Place): number =>
  from?.position && to?.position ? Math.round(leastMetres(from.position, to.position)) : 0;

/** Finds the quays that are more than `least` metres from their stop place, and no more than `most`. */
const farQuays = (least: number, most: number): Check => ({
  inDelivery(delivery, raise): void {
    const { quays, stopPlaces, homes } = placesOf(delivery);
    for (const [id, quay] of quays) {
      const home = homes.get(id) ?? 0;
      const metres = metresApart(quay, stopPlaces.get(home));
      if (metres > least && metres <= most)
        raise(quay.spot, `The quay is ${figure(metres)} m from its stop place, ${delivery.texts.textOf(home)}.`);
    }
  },
});

const farStopPoints: Check = {
  inDelivery(delivery, raise): void {
    const { points, assignments } = placesOf(delivery);
    for (const [id, all] of assignments) {
      for (const assignment of all) {
        const [quay, stopPlace] = endsOfAssignment(delivery, assignment);
        const place = quay?.position ? quay : stopPlace;
        const metres = metresApart(points.get(id), place);
        if (!place || metres <= (place === quay ? QUAY_METRES : STOP_PLACE_METRES)) continue;
        const { texts } = delivery;
        raise(assignment.spot, `${texts.textOf(id)} is ${figure(metres)} m from ${texts.textOf(place.spot.objectId)}.`);
      }
    }
  },
};

export const GENERAL_STOPS: Rule[] = [
  {
    code: 'STOP_WITHOUT_NAME',
    severity: 'warning',
    fault: 'A stop place or a stop point has no name.',
    fix: 'Add the name that travellers know.',
    find: nameless,
  },
  {
    code: 'STOP_PLACE_WITHOUT_TYPE',
    severity: 'warning',
    fault: 'A StopPlace has no StopPlaceType, and is not the parent of another.',
    fix: 'Add one, such as onstreetBus or railStation.',
    find: ofWhole((delivery, raise) => {
      const { stopPlaces, parents } = placesOf(delivery);
      for (const [id, { spot, hasType }] of stopPlaces) if (!hasType && !parents.has(id)) raise(spot);
    }),
  },
  {
    code: 'UNUSED_STOP',
    severity: 'warning',
    fault: 'A stop place or a stop point is not used by the timetable.',
    fix: 'Remove it, or add the journeys or the assignment that it lacks.',
    find: unused,
  },
];

export const GENERAL_POSITIONS: Rule[] = [
  {
    code: 'IMPOSSIBLE_POSITION',
    severity: 'error',
    fault: `A position is at 0, 0 or outside its coordinate system, or a quay is over ${IMPOSSIBLE_METRES / 1000} km from its stop place.`,
    fix: 'Correct the numbers, or name their system. Leave out a position that is not known.',
    find: [impossiblePositions, farQuays(IMPOSSIBLE_METRES, Infinity)],
  },
  {
    code: 'QUAY_FAR_FROM_STOP_PLACE',
    severity: 'warning',
    fault: `A quay is more than ${STOP_PLACE_METRES} m from its stop place.`,
    fix: 'Check both positions, and that the quay is in the right stop place.',
    find: farQuays(STOP_PLACE_METRES, IMPOSSIBLE_METRES),
  },
  {
    code: 'STOP_POINT_FAR_FROM_QUAY',
    severity: 'warning',
    fault: `A stop point is more than ${QUAY_METRES} m from its quay, or else ${STOP_PLACE_METRES} m from its stop place.`,
    fix: 'Check both positions, and the assignment.',
    find: farStopPoints,
  },
];
