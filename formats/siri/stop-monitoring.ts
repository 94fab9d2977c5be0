// Writes the calls at a stop as SIRI Stop Monitoring (SIRI-SM).
import { type Child, field, group } from '../../base/xml/builder.js';
import { endFrom, type LiveCall, type LiveEvent, type LiveJourney, onwardOf } from '../live/live-journey.js';
import { boardingActivity, platformName, requestStop, stopAssignment } from './call-changes.js';
import {
  framedReference,
  instant,
  lineIdentity,
  type Producer,
  siriDocument,
  statusOf,
  stopReference,
  vehicleMode,
  type Way,
} from './parts.js';
import { placeName, reference, text } from './text.js';

/** A call together with its journey. */
export interface Visit {
  journey: LiveJourney;
  call: LiveCall;
}

function eventFields(way: Way, event: LiveEvent | null, { journey, call }: Visit, producer: Producer): Child {
  if (!event) return undefined;
  const { aimed, expected, actual } = event;
  const status = statusOf(event, way, journey, call) ?? (expected === null ? 'noReport' : undefined);
  return [
    instant(`Aimed${way}Time`, aimed, producer),
    actual === null ? instant(`Expected${way}Time`, expected, producer) : instant(`Actual${way}Time`, actual, producer),
    field(`${way}Status`, status),
    platformName(way, event, call, journey),
    boardingActivity(way, call),
    stopAssignment(way, call),
  ];
}

/** Where a call leads, as on the board. A flight may go on to an airport that is not among its journey's calls. */
function destinationFields({ journey, call }: Visit): Child {
  const end = call.departure?.isCancelled ? journey.calls.at(-1) : endFrom(journey, call);
  const name = onwardOf(journey, call).at(-1) ?? end?.name;
  const destination =
    name === end?.name ? end : journey.calls.slice(call.position).find((later) => later.name === name);
  return [reference('DestinationRef', stopReference(destination)), text('DestinationName', name)];
}

function stopVisit({ journey, call }: Visit, producer: Producer): Child {
  const origin = journey.calls[0];
  const publicCode = journey.mode === 'air' ? journey.code : journey.lineCode;
  return group(
    'MonitoredStopVisit',
    instant('RecordedAtTime', journey.recordedAt ?? producer.now, producer),
    reference('ItemIdentifier', `${journey.id}:${journey.date}:${call.position}`),
    reference('MonitoringRef', stopReference(call)),
    group(
      'MonitoredVehicleJourney',
      lineIdentity(journey),
      framedReference(journey),
      vehicleMode(journey),
      text('PublishedLineName', publicCode ?? journey.lineName),
      reference('OperatorRef', journey.operatorId),
      reference('OriginRef', stopReference(origin)),
      placeName('OriginName', origin?.name),
      destinationFields({ journey, call }),
      field('Monitored', journey.recordedAt !== null),
      field('DataSource', producer.codespace),
      group(
        'MonitoredCall',
        reference('StopPointRef', stopReference(call)),
        field('Order', call.position),
        requestStop(call),
        eventFields('Arrival', call.arrival, { journey, call }, producer),
        eventFields('Departure', call.departure, { journey, call }, producer),
      ),
    ),
  );
}

export const stopMonitoring = (visits: readonly Visit[], producer: Producer): string =>
  siriDocument(
    'StopMonitoringDelivery',
    producer,
    visits.map((visit) => stopVisit(visit, producer)),
  );
