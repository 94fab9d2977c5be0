import { type Child, field, group } from '../../base/xml/builder.js';
import {
  isCancelled,
  isSkipped,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  timeOf,
} from '../live/live-journey.js';
import { identity, instant, type Producer, siriDocument, statusOf, vehicleMode } from './parts.js';

const head = (call: LiveCall): Child => [
  field('StopPointRef', call.quayId ?? call.stopId),
  field('Order', call.position),
  field('StopPointName', call.name),
  isSkipped(call) && field('Cancellation', true),
];

function recordedCall(call: LiveCall, producer: Producer): Child {
  const { arrival, departure } = call;
  const expected = (way: string, event: LiveEvent): Child => [
    instant(`Aimed${way}Time`, event.aimed, producer),
    event.actual === null && instant(`Expected${way}Time`, event.expected, producer),
  ];
  return group(
    'RecordedCall',
    head(call),
    arrival && [expected('Arrival', arrival), instant('ActualArrivalTime', arrival.actual, producer)],
    departure && [
      expected('Departure', departure),
      field('DeparturePlatformName', departure.platform),
      instant('ActualDepartureTime', departure.actual, producer),
    ],
  );
}

function estimatedCall(call: LiveCall, producer: Producer): Child {
  const { arrival, departure } = call;
  const times = (way: string, event: LiveEvent): Child => [
    instant(`Aimed${way}Time`, event.aimed, producer),
    instant(`Expected${way}Time`, timeOf(event), producer),
  ];
  return group(
    'EstimatedCall',
    head(call),
    arrival && [
      times('Arrival', arrival),
      field('ArrivalStatus', arrival.actual === null ? statusOf(arrival) : 'arrived'),
      arrival.isCancelled && field('ArrivalBoardingActivity', 'noAlighting'),
    ],
    departure && [
      times('Departure', departure),
      field('DepartureStatus', statusOf(departure)),
      field('DeparturePlatformName', departure.platform),
      departure.isCancelled && field('DepartureBoardingActivity', 'noBoarding'),
    ],
  );
}

/** How many calls are behind the journey: it has left them, or has come to a later one. */
function callsDone({ calls }: LiveJourney): number {
  const left = calls.findLastIndex(({ arrival, departure }) => (departure ?? arrival)?.actual);
  return Math.max(
    left + 1,
    calls.findLastIndex(({ arrival }) => arrival?.actual),
  );
}

function estimatedJourney(journey: LiveJourney, producer: Producer): Child {
  const done = callsDone(journey);
  return group(
    'EstimatedVehicleJourney',
    instant('RecordedAtTime', journey.recordedAt, producer),
    identity(journey),
    isCancelled(journey) && field('Cancellation', true),
    vehicleMode(journey),
    field('OperatorRef', journey.operatorId),
    field('Monitored', true),
    field('DataSource', producer.codespace),
    group(
      'RecordedCalls',
      journey.calls.slice(0, done).map((call) => recordedCall(call, producer)),
    ),
    group(
      'EstimatedCalls',
      journey.calls.slice(done).map((call) => estimatedCall(call, producer)),
    ),
    field('IsCompleteStopSequence', true),
  );
}

/** SIRI Estimated Timetable in the Norwegian profile. Without journeys there is none, since the schema demands one. */
export function estimatedTimetable(journeys: readonly LiveJourney[], producer: Producer): string | undefined {
  if (journeys.length === 0) return undefined;
  const frame = group(
    'EstimatedJourneyVersionFrame',
    instant('RecordedAtTime', producer.now, producer),
    journeys.map((journey) => estimatedJourney(journey, producer)),
  );
  return siriDocument('EstimatedTimetableDelivery', producer, frame);
}
