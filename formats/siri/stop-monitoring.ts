// Writes the calls at a stop as SIRI Stop Monitoring (SIRI-SM).
import { type Child, field, group } from '../../base/xml/builder.js';
import type { LiveCall, LiveEvent, LiveJourney } from '../live/live-journey.js';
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

function stopVisit({ journey, call }: Visit, producer: Producer): Child {
  const origin = journey.calls[0];
  const destination = journey.calls.at(-1);
  const publicCode = journey.mode === 'air' ? journey.code : journey.lineCode;
  return group(
    'MonitoredStopVisit',
    instant('RecordedAtTime', journey.recordedAt ?? producer.now, producer),
    field('ItemIdentifier', `${journey.id}:${journey.date}:${call.position}`),
    field('MonitoringRef', stopReference(call)),
    group(
      'MonitoredVehicleJourney',
      lineIdentity(journey),
      framedReference(journey),
      vehicleMode(journey),
      field('PublishedLineName', publicCode ?? journey.lineName),
      field('OperatorRef', journey.operatorId),
      field('OriginRef', stopReference(origin)),
      field('OriginName', origin?.name),
      field('DestinationRef', stopReference(destination)),
      field('DestinationName', destination?.name),
      field('Monitored', journey.recordedAt !== null),
      field('DataSource', producer.codespace),
      group(
        'MonitoredCall',
        field('StopPointRef', stopReference(call)),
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
