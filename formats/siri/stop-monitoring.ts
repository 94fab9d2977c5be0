import { type Child, field, group } from '../../base/xml/builder.js';
import type { LiveCall, LiveEvent, LiveJourney } from '../live/live-journey.js';
import { framedReference, instant, lineIdentity, type Producer, siriDocument, statusOf, vehicleMode } from './parts.js';

export interface Visit {
  journey: LiveJourney;
  call: LiveCall;
}

const refOf = (call?: LiveCall): string | undefined => call?.quayId ?? call?.stopId;

function event(
  way: 'Arrival' | 'Departure',
  happening: LiveEvent | null,
  journey: LiveJourney,
  producer: Producer,
): Child {
  if (!happening) return undefined;
  const { aimed, expected, actual, platform } = happening;
  const status = statusOf(happening, way, journey) ?? (expected === null ? 'noReport' : undefined);
  return [
    instant(`Aimed${way}Time`, aimed, producer),
    actual === null ? instant(`Expected${way}Time`, expected, producer) : instant(`Actual${way}Time`, actual, producer),
    field(`${way}Status`, status),
    way === 'Departure' && field('DeparturePlatformName', platform),
  ];
}

function stopVisit({ journey, call }: Visit, producer: Producer): Child {
  const [origin, destination] = [journey.calls[0], journey.calls.at(-1)];
  return group(
    'MonitoredStopVisit',
    instant('RecordedAtTime', journey.recordedAt ?? producer.now, producer),
    field('ItemIdentifier', `${journey.id}:${journey.date}:${call.position}`),
    field('MonitoringRef', refOf(call)),
    group(
      'MonitoredVehicleJourney',
      lineIdentity(journey),
      framedReference(journey),
      vehicleMode(journey),
      field(
        'PublishedLineName',
        journey.mode === 'air' ? (journey.code ?? journey.lineName) : (journey.lineCode ?? journey.lineName),
      ),
      field('OperatorRef', journey.operatorId),
      field('OriginRef', refOf(origin)),
      field('OriginName', origin?.name),
      field('DestinationRef', refOf(destination)),
      field('DestinationName', destination?.name),
      field('Monitored', journey.recordedAt !== null),
      field('DataSource', producer.codespace),
      group(
        'MonitoredCall',
        field('StopPointRef', refOf(call)),
        field('Order', call.position),
        event('Arrival', call.arrival, journey, producer),
        event('Departure', call.departure, journey, producer),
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
