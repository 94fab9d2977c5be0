// Writes journeys as a SIRI Estimated Timetable (SIRI-ET).
// It follows the Norwegian SIRI profile, which Entur's national real-time hub takes in.
import { type Child, field, group } from '../../base/xml/builder.js';
import {
  isCancelled,
  isSkipped,
  knownTime,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  servedStop,
  signAt,
  stretchesOf,
  timesInOrder,
} from '../live/live-journey.js';
import { boardingActivity, platformName, requestStop, stopAssignment } from './call-changes.js';
import {
  framedReference,
  instant,
  journeyCode,
  lineIdentity,
  type Producer,
  siriDocument,
  statusOf,
  stopReference,
  vehicleMode,
  type Way,
} from './parts.js';
import { reference, text } from './text.js';

/** Writes the calls of one journey: as recorded if they are behind it, and otherwise as estimated. */
class CallWriter {
  private readonly times: Map<LiveEvent, number>;

  constructor(
    private readonly journey: LiveJourney,
    private readonly producer: Producer,
  ) {
    this.times = timesInOrder(journey);
  }

  /**
   * A journey planner takes a missing time for the aimed one. Where that would run backwards, a time must be written
   * although none is known. Such a time is a guess, and is marked as one.
   */
  private isGuessed = (event: LiveEvent | null): boolean =>
    event !== null && knownTime(event) === null && !event.isCancelled && this.times.get(event) !== event.aimed;

  private time = (name: string, event: LiveEvent): Child =>
    (knownTime(event) !== null || event.isCancelled || this.isGuessed(event)) &&
    instant(name, this.times.get(event), this.producer);

  private content = (call: LiveCall, part: (way: Way, event: LiveEvent) => Child, properties?: Child): Child => [
    reference('StopPointRef', stopReference(call)),
    field('Order', call.position),
    text('StopPointName', servedStop(call).name),
    isSkipped(call) ? field('Cancellation', true) : call.isAdded && field('ExtraCall', true),
    [call.arrival, call.departure].some(this.isGuessed) && field('PredictionInaccurate', true),
    properties,
    call.arrival && part('Arrival', call.arrival),
    call.departure && part('Departure', call.departure),
  ];

  recorded = (call: LiveCall): Child => {
    const part = (way: Way, event: LiveEvent): Child => [
      instant(`Aimed${way}Time`, event.aimed, this.producer),
      event.actual === null && this.time(`Expected${way}Time`, event),
      way === 'Departure' && platformName(way, event, call, this.journey),
      event.actual !== null && this.time(`Actual${way}Time`, event),
      way === 'Arrival' && platformName(way, event, call, this.journey),
    ];
    return group('RecordedCall', this.content(call, part));
  };

  estimated = (call: LiveCall): Child => {
    const part = (way: Way, event: LiveEvent): Child => {
      const status = statusOf(event, way, this.journey, call);
      return [
        instant(`Aimed${way}Time`, event.aimed, this.producer),
        this.time(`Expected${way}Time`, event),
        // Entur's hub counts the status noReport as an error, so a guess is marked in this way.
        this.isGuessed(event) && group(`Expected${way}PredictionQuality`, field('PredictionLevel', 'unconfirmed')),
        // The profile has no early departure. Its time says so.
        (status !== 'early' || way === 'Arrival') && field(`${way}Status`, status),
        platformName(way, event, call, this.journey),
        boardingActivity(way, call, event.isCancelled),
        stopAssignment(way, call),
      ];
    };
    const sign = this.journey.isExtra && text('DestinationDisplay', signAt(this.journey, call));
    return group('EstimatedCall', this.content(call, part, [requestStop(call), sign]));
  };
}

/**
 * How many of a journey's calls are written as recorded. A recorded call cannot say that only its departure is
 * cancelled, so if a leg in the middle is cancelled, the calls from there on are written as estimated.
 */
function callsDone(journey: LiveJourney): number {
  const isOver = (event: LiveEvent | null): boolean => event !== null && (event.actual !== null || event.isPassed);
  const left = journey.calls.findLastIndex(({ arrival, departure }) => isOver(departure ?? arrival));
  const reached = journey.calls.findLastIndex(({ arrival }) => isOver(arrival));
  const done = Math.max(left + 1, reached);
  const [first, second] = stretchesOf(journey);
  if (!first || !second) return done;
  const besideBreak = [first.at(-1), second[0]];
  const halfCancelled = besideBreak.find((call) => call?.departure?.isCancelled || call?.arrival?.isCancelled);
  return halfCancelled ? Math.min(done, halfCancelled.position - 1) : done;
}

/** What is told of a journey that no timetable has. Entur's hub requires the references, and a planner shows the names. */
function extraDescription(journey: LiveJourney, { networks }: Producer): Child {
  const { id, lineId, lineCode, lineName, operatorId, calls } = journey;
  const start = stretchesOf(journey)[0]?.[0] ?? calls[0];
  return [
    reference('RouteRef', id.replace(':ServiceJourney:', ':Route:')),
    text('PublishedLineName', lineCode ?? lineName),
    reference('GroupOfLinesRef', networks.get(lineId) ?? operatorId.replace(':Operator:', ':Network:')),
    reference('ExternalLineRef', lineId),
    text('DestinationName', start && signAt(journey, start)),
  ];
}

function estimatedJourney(journey: LiveJourney, producer: Producer): Child {
  const done = callsDone(journey);
  const calls = new CallWriter(journey, producer);
  return group(
    'EstimatedVehicleJourney',
    instant('RecordedAtTime', journey.recordedAt, producer),
    lineIdentity(journey),
    journey.isExtra ? reference('EstimatedVehicleJourneyCode', journeyCode(journey)) : framedReference(journey),
    // The schema allows only one of these. Without the first, Entur's hub would not find an extra journey again,
    // so only its calls say that it is cancelled.
    journey.isExtra ? field('ExtraJourney', true) : isCancelled(journey) && field('Cancellation', true),
    vehicleMode(journey),
    journey.isExtra && extraDescription(journey, producer),
    reference('OperatorRef', journey.operatorId),
    field('Monitored', true),
    field('DataSource', producer.codespace),
    group('RecordedCalls', journey.calls.slice(0, done).map(calls.recorded)),
    group('EstimatedCalls', journey.calls.slice(done).map(calls.estimated)),
    field('IsCompleteStopSequence', true),
  );
}

/**
 * The whole XML document, of journeys that have been through `withBreaksClosed`. SIRI's schema has no way to say that
 * there is no journey, so the frame is then empty.
 */
export function estimatedTimetable(journeys: readonly LiveJourney[], producer: Producer): string {
  const frame = group(
    'EstimatedJourneyVersionFrame',
    instant('RecordedAtTime', producer.now, producer),
    journeys.map((journey) => estimatedJourney(journey, producer)),
  );
  return siriDocument('EstimatedTimetableDelivery', producer, frame);
}
