// Remembers the journey patterns of each file, with their stops and links.
import { append } from '../../base/grouping.js';
import { flagOf, orderedStopsOf, orderOf } from '../../formats/netex/values.js';
import type { DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { perDelivery, perFile } from '../reading/memory.js';
import { frameSetOf } from './frames.js';
import { type Booking, bookingOf, lineOf } from './lines.js';
import { ANY_PATTERN, PATTERN } from './paths.js';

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

/** A point of a pattern in a delivery that is read as a whole. It may be a timing point, where nobody gets on or off. */
export interface PatternPoint extends PatternStop {
  isStop: boolean;
  /** The TimingLink that leads on from it. */
  timingLink: Id;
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
  /** Set in a delivery that is read as a whole. `points` are the stops and the timing points, by their `order`. */
  details?: { points: PatternPoint[]; route: Id; line: Id };
}

function stopOf(node: Element, position: number): PatternStop {
  const { file, line, column, objectId, id } = node;
  const point = node.targetOf('ScheduledStopPointRef');
  const sign = node.targetOf('DestinationDisplayRef');
  const canBoard = flagOf(node, 'ForBoarding') ?? true;
  const canAlight = flagOf(node, 'ForAlighting') ?? true;
  return { file, line, column, objectId, id, position, point, sign, canBoard, canAlight };
}

const inOrder = (nodes: readonly Element[]): Element[] => nodes.toSorted((a, b) => orderOf(a) - orderOf(b));

function patternOf(node: Element, stops = orderedStopsOf(node)): Pattern {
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

function pointsOf(pattern: Element): PatternPoint[] {
  const links = inOrder(pattern.all('linksInSequence', 'TimingLinkInJourneyPattern'));
  return inOrder(pattern.all('pointsInSequence', '*')).map((node, position) => {
    const stop = stopOf(node, position);
    const isPassed =
      /^(passthrough|noBoarding)/.test(node.value('StopUse') ?? '') || !(stop.canBoard || stop.canAlight);
    return Object.assign(stop, {
      point: stop.point || node.targetOf('FareScheduledStopPointRef') || node.targetOf('TimingPointRef'),
      isStop: node.name === 'StopPointInJourneyPattern' && !isPassed,
      timingLink: node.targetOf('OnwardTimingLinkRef') || (links[position]?.targetOf('TimingLinkRef') ?? 0),
    });
  });
}

/** Here `stops` are only the points at which travellers get on or off, and `position` counts all the points. */
function detailedPatternOf(node: Element): Pattern {
  const points = pointsOf(node);
  const view = node.child('RouteView');
  const route = node.targetOf('RouteRef') || (view?.targetOf('RouteRef') ?? 0);
  const stops = points.filter(({ isStop }) => isStop);
  return {
    ...patternOf(node, []),
    links: undefined,
    stops: stops.length === points.length ? points : stops,
    details: { points, route, line: view ? lineOf(view) : 0 },
  };
}

/** The patterns of all the files of a whole. */
const ofAllFiles = perDelivery(() => new Map<Id, Pattern[]>());

const rankOf = ({ spot, version }: Pattern): number => Number(spot.file.textOf(version)) || 0;

/** Keeps the last definition of each version, with the highest version last. */
function addVersion(byId: Map<Id, Pattern[]>, pattern: Pattern): void {
  const others = byId.get(pattern.id)?.filter(({ version }) => version !== pattern.version) ?? [];
  byId.set(
    pattern.id,
    [...others, pattern].sort((a, b) => rankOf(a) - rankOf(b)),
  );
}

const versions = perFile(
  () => new Map<Id, Pattern[]>(),
  { [`${PATTERN}|ServiceJourneyPattern`]: (byId, node) => append(byId, node.id, patternOf(node)) },
  {
    [ANY_PATTERN](byId, node): void {
      if (!node.id) return;
      const pattern = detailedPatternOf(node);
      addVersion(byId, pattern);
      addVersion(ofAllFiles(node.file.delivery), pattern);
    },
  },
);

/**
 * All the versions of a pattern, in the order of the document. In a whole they are in their own order, and a file that
 * has none takes those of the others.
 */
export const versionsOfPattern = (file: DeliveryFile, id: Id): Pattern[] =>
  versions(file).get(id) ?? ofAllFiles(file.delivery).get(id) ?? [];

/** The last version of each JourneyPattern. */
export const patternsIn = (file: DeliveryFile): Pattern[] =>
  [...versions(file).values()].flatMap((all) => all.slice(-1)).filter(({ isPlain }) => isPlain);
