// Remembers the journey patterns of each file, with their stops and links.
import { flagOf, orderedStopsOf, orderOf } from '../../formats/netex/values.js';
import type { DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { perFile } from '../reading/memory.js';
import { frameSetOf } from './frames.js';
import { type Booking, bookingOf } from './lines.js';
import { PATTERN } from './paths.js';

export interface PatternStop extends Spot {
  id: Id;
  /** Its index among the pattern's stops. */
  position: number;
  /** Its ScheduledStopPoint. An `Id` is a number that stands for an id's text, with 0 for none. */
  point: Id;
  /** Its DestinationDisplay. */
  sign: Id;
  canBoard: boolean;
  canAlight: boolean;
}

export interface Pattern {
  spot: Spot;
  id: Id;
  version: Id;
  /** Set for a JourneyPattern, and not for a ServiceJourneyPattern. */
  isPlain: boolean;
  /** The stops and the links are sorted by their `order`. */
  stops: PatternStop[];
  links?: { spot: Spot; link: Id }[];
  /** What all of its stops tell about booking. */
  booking: Booking;
  /** The same for all objects in one CompositeFrame. */
  frameSet: number;
}

function stopOf(node: Element, position: number): PatternStop {
  const { file, line, column, objectId, id } = node;
  const point = node.targetOf('ScheduledStopPointRef');
  const sign = node.targetOf('DestinationDisplayRef');
  const canBoard = flagOf(node, 'ForBoarding') ?? true;
  const canAlight = flagOf(node, 'ForAlighting') ?? true;
  return { file, line, column, objectId, id, position, point, sign, canBoard, canAlight };
}

function patternOf(node: Element): Pattern {
  const stops = orderedStopsOf(node);
  const bookings = stops.map((stop) => bookingOf(stop.child('BookingArrangements')));
  return {
    spot: spotOf(node),
    id: node.id,
    version: node.version,
    isPlain: node.name === 'JourneyPattern',
    stops: stops.map(stopOf),
    links: node
      .child('linksInSequence')
      ?.children.toSorted((a, b) => orderOf(a) - orderOf(b))
      .map((link) => ({ spot: spotOf(link), link: link.targetOf('ServiceLinkRef') })),
    booking: { whom: bookings.every(({ whom }) => whom), when: bookings.every(({ when }) => when) },
    frameSet: frameSetOf(node),
  };
}

const versions = perFile(() => new Map<Id, Pattern[]>(), {
  [`${PATTERN}|ServiceJourneyPattern`]: (byId, node) => {
    if (!byId.has(node.id)) byId.set(node.id, []);
    byId.get(node.id)?.push(patternOf(node));
  },
});

/** All the versions of a pattern, in the order of the document. */
export const versionsOfPattern = (file: DeliveryFile, id: Id): Pattern[] => versions(file).get(id) ?? [];

/** The last version of each JourneyPattern. */
export const patternsIn = (file: DeliveryFile): Pattern[] =>
  [...versions(file).values()].flatMap((all) => all.slice(-1)).filter(({ isPlain }) => isPlain);
