// Remembers a file's journeys and their passing times, and pairs each passing time with its stop in the pattern.
// `isEntur` is set under the profiles that read a delivery as Entur's validator does, mistakes included. An `Id` is a
// number that stands for an id's text, with 0 for none, and a `Spot` is an element's place in its file.
import { isWithdrawn } from '../../formats/netex/values.js';
import type { DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { perFile } from '../reading/memory.js';
import { frameSetOf } from './frames.js';
import { detailsOf, type JourneyDetails, otherPatternRefOf, timesOf } from './journey-details.js';
import { type Booking, bookingOf, linesIn, type Mode, modeOf } from './lines.js';
import { Call, PassingTimes } from './passing-times.js';
import { ANY_JOURNEY, DATED_JOURNEY, DEAD_RUN, JOURNEY, PASSING_TIME } from './paths.js';
import { type Pattern, type PatternStop, versionsOfPattern } from './patterns.js';

export interface Journey {
  spot: Spot;
  id: Id;
  pattern: Id;
  patternVersion: Id;
  /** Set only if the journey names a mode itself. */
  mode?: Mode;
  dayTypes: Id[];
  hasOperator: boolean;
  booking: Booking;
  /** The same for all objects in one CompositeFrame. */
  frameSet: number;
  /** Its passing times are `rows` rows of the file's PassingTimes, from `firstRow` on. */
  firstRow: number;
  rows: number;
  /** Set in a delivery that is read as a whole. */
  details?: JourneyDetails;
}

/** Adds a journey, whose passing times are those that were added since the last journey. */
function addJourney(all: Journey[], passingTimes: PassingTimes, node: Element, details?: JourneyDetails): void {
  const pattern =
    node.child('JourneyPatternRef') ?? node.child('ServiceJourneyPatternRef') ?? (details && otherPatternRefOf(node));
  const before = all.at(-1);
  const firstRow = before ? before.firstRow + before.rows : 0;
  all.push({
    spot: spotOf(node),
    id: node.id,
    pattern: pattern?.target ?? 0,
    patternVersion: pattern?.version || (details ? node.file.delivery.versionOf(pattern?.attributes.versionRef) : 0),
    mode: node.value('TransportMode') ? modeOf(node) : undefined,
    dayTypes: node.all('dayTypes', details ? '*' : 'DayTypeRef').map(({ id, target }) => target || id),
    hasOperator: node.child('OperatorRef') !== undefined,
    booking: bookingOf(node.child('FlexibleServiceProperties')),
    frameSet: frameSetOf(node),
    firstRow,
    rows: passingTimes.spots.length - firstRow,
    details,
  });
}

export const journeysIn = perFile(
  (file) => ({
    all: [] as Journey[],
    passingTimes: new PassingTimes(file),
    /** The journeys that dated journeys refer to. */
    dated: new Set<Id>(),
    deadRunPatterns: new Set<Id>(),
  }),
  {
    [PASSING_TIME]: ({ passingTimes }, node) => passingTimes.add(node),
    [JOURNEY]: ({ all, passingTimes }, node) => addJourney(all, passingTimes, node),
    [`${DATED_JOURNEY}/ServiceJourneyRef`]: ({ dated }, { target }) => dated.add(target),
    [DEAD_RUN]: ({ deadRunPatterns }, node) => deadRunPatterns.add(node.targetOf('JourneyPatternRef')),
  },
  {
    [ANY_JOURNEY]({ all, passingTimes }, node): void {
      const { times, areCalls } = timesOf(node);
      // A dated journey without times of its own only gives another journey a date.
      if (isWithdrawn(node) || (node.name === 'DatedServiceJourney' && times.length === 0)) return;
      for (const time of times) {
        if (areCalls) passingTimes.addCall(time);
        else passingTimes.add(time);
      }
      addJourney(all, passingTimes, node, detailsOf(node, areCalls));
    },
  },
);

/** The journeys whose times count. Of several versions, Entur sees only the last. */
export function timedJourneys(file: DeliveryFile): Journey[] {
  const { all } = journeysIn(file);
  return file.delivery.reading.isEntur ? [...new Map(all.map((journey) => [journey.id, journey])).values()] : all;
}

export function patternOf({ spot: { file }, pattern, patternVersion }: Journey): Pattern | undefined {
  const versions = versionsOfPattern(file, pattern);
  const named = file.delivery.reading.isEntur ? undefined : versions.find(({ version }) => version === patternVersion);
  return named ?? versions.at(-1);
}

/** How many passing times a journey must have. Entur adds up the stops of all the versions of its pattern. */
export function stopCountOf(journey: Journey): number {
  const { file } = journey.spot;
  const patterns = file.delivery.reading.isEntur ? versionsOfPattern(file, journey.pattern) : [patternOf(journey)];
  return patterns.reduce((total, pattern) => total + (pattern?.stops.length ?? 0), 0);
}

/** A journey's own mode, or else that of the file's line. */
export const modeOfJourney = (file: DeliveryFile, journey?: Journey): Mode | undefined =>
  journey?.mode ?? linesIn(file)[0];

/** A journey's calls, in the order of the document. */
export function callsOf(journey: Journey): Call[] {
  const { passingTimes } = journeysIn(journey.spot.file);
  const pattern = patternOf(journey);
  const points = pattern?.details?.points ?? pattern?.stops ?? [];
  // A journey may give times at its pattern's timing points too, or at the stops alone.
  const stops = journey.rows === points.length ? points : (pattern?.stops ?? []);
  const { details } = journey;
  let byId: Map<Id, PatternStop> | undefined;
  const calls: Call[] = [];
  for (let index = 0; index < journey.rows; index++) {
    const id = passingTimes.stops.get(journey.firstRow + index);
    if (details?.hasCalls) {
      calls.push(new Call(passingTimes, journey.firstRow + index, undefined));
      continue;
    }
    // The nth time is nearly always at the nth stop, so the map is seldom needed. French times name no stop at all.
    const isInTurn = stops[index]?.id === id || (details && id === 0 && journey.rows === stops.length);
    if (!isInTurn) byId ??= new Map(points.map((stop) => [stop.id, stop]));
    calls.push(new Call(passingTimes, journey.firstRow + index, isInTurn ? stops[index] : byId?.get(id)));
  }
  return calls;
}

/**
 * A journey's calls in the order of the pattern's stops. If some call is at no stop of it, they are in document order.
 */
export function inOrderOfStops(calls: Call[]): Call[] {
  const isInOrder = calls.every(({ stop }, index) => stop?.position === index);
  return isInOrder || calls.some(({ stop }) => !stop)
    ? calls
    : calls.toSorted((a, b) => (a.stop?.position ?? 0) - (b.stop?.position ?? 0));
}
