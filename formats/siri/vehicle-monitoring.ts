// Writes vehicles as SIRI Vehicle Monitoring (SIRI-VM). What the timetable has goes out under its NeTEx ids, and the
// rest as its source named it.
import { type Child, field, group } from '../../base/xml/builder.js';
import { endFrom, isSkipped, type LiveCall, servedStop } from '../live/live-journey.js';
import { type LiveVehicle, roleOfStop } from '../live/live-vehicle.js';
import {
  framedReference,
  instant,
  lineIdentity,
  type Producer,
  quayReference,
  siriDocument,
  stopReference,
  vehicleMode,
} from './parts.js';
import type { VehicleRequest } from './request.js';
import { asReference, reference, text } from './text.js';

/** SIRI 2.0 has only these three words. */
const OCCUPANCY_OF = new Map([
  ['empty', 'seatsAvailable'],
  ['many_seats_available', 'seatsAvailable'],
  ['few_seats_available', 'seatsAvailable'],
  ['standing_room_only', 'standingAvailable'],
  ['crushed_standing_room_only', 'standingAvailable'],
  ['full', 'full'],
  ['not_accepting_passengers', 'full'],
]);

const lineReference = ({ line, report }: LiveVehicle): string | undefined =>
  asReference(line?.lineId ?? report.line_ref);

function identityOf(vehicle: LiveVehicle): Child {
  const { journey, report } = vehicle;
  if (journey) return [lineIdentity(journey), framedReference(journey)];
  const framed = [field('DataFrameRef', report.service_date), reference('DatedVehicleJourneyRef', report.journey_ref)];
  return [
    field('LineRef', lineReference(vehicle)),
    field('DirectionRef', report.direction),
    framed.every(Boolean) && group('FramedVehicleJourneyRef', framed),
  ];
}

function serviceOf(vehicle: LiveVehicle, producer: Producer): Child {
  const { source, journey, call, line, lineName, destination, report } = vehicle;
  const firstServed = journey?.calls.find((each) => !isSkipped(each)) ?? journey?.calls[0];
  const end = journey && firstServed && endFrom(journey, call ?? firstServed);
  return [
    source === 'vatsim' ? field('VehicleMode', 'air') : line && vehicleMode(line),
    text('PublishedLineName', lineName),
    reference('OperatorRef', line?.operatorId),
    reference('OriginRef', stopReference(journey?.calls[0])),
    reference('DestinationRef', stopReference(end)),
    text('DestinationName', destination),
    // On VATSIM, `origin_at` is when the pilot connected.
    source !== 'vatsim' &&
      instant('OriginAimedDepartureTime', journey?.calls[0]?.departure?.aimed ?? report.origin_at, producer),
  ];
}

/** A number without an exponent, which the schema's decimals may not have. Seven places are about a centimetre. */
const degrees = (value: number): string => value.toFixed(7).replace(/\.?0+$/, '');

function progressOf({ report, bearing, speed, delay }: LiveVehicle): Child {
  return [
    group(
      'VehicleLocation',
      field('Longitude', degrees(report.longitude)),
      field('Latitude', degrees(report.latitude)),
    ),
    bearing !== undefined && field('Bearing', degrees(bearing)),
    speed !== undefined && speed >= 0 && field('Velocity', BigInt(Math.round(speed)).toString()),
    field('Occupancy', OCCUPANCY_OF.get(report.occupancy ?? '')),
    delay !== undefined && field('Delay', `${delay < 0 ? '-' : ''}PT${Math.abs(delay)}S`),
  ];
}

const callFields = (call: LiveCall): Child => [
  reference('StopPointRef', stopReference(call)),
  field('Order', call.position),
  text('StopPointName', servedStop(call).name),
];

/** The monitored call is the one that was last visited. A next stop can be turned into that only on a known journey. */
function callsOf(vehicle: LiveVehicle): Child {
  const { journey, call, revisitedStop, report } = vehicle;
  const role = roleOfStop(vehicle);
  const atStop = (role === 'next' || report.stop_status !== undefined) && field('VehicleAtStop', role === 'current');
  const byItsRole = (stop: Child): Child =>
    role === 'next' ? group('OnwardCalls', group('OnwardCall', stop)) : group('MonitoredCall', stop, atStop);
  if (revisitedStop) return byItsRole(reference('StopPointRef', quayReference(revisitedStop)));
  if (journey) {
    const before = journey.calls.slice(0, (call?.position ?? 1) - 1);
    const visited = role === 'next' ? before.findLast((each) => !isSkipped(each)) : call;
    return visited && group('MonitoredCall', callFields(visited), atStop);
  }
  if (!report.stop_ref) return undefined;
  // SIRI counts from 1, and a feed of GTFS-realtime may count from 0.
  return byItsRole([reference('StopPointRef', report.stop_ref), field('Order', report.stop_sequence || undefined)]);
}

function activity(vehicle: LiveVehicle, producer: Producer): Child {
  const { id, source, journey, report } = vehicle;
  const isUndated = !journey && !report.service_date;
  return group(
    'VehicleActivity',
    instant('RecordedAtTime', vehicle.at, producer),
    instant('ValidUntilTime', vehicle.validUntil, producer),
    group(
      'MonitoredVehicleJourney',
      identityOf(vehicle),
      serviceOf(vehicle, producer),
      field('Monitored', true),
      field('DataSource', source === 'vatsim' ? 'VATSIM' : producer.codespace),
      progressOf(vehicle),
      isUndated && reference('VehicleJourneyRef', report.journey_ref),
      reference('VehicleRef', id),
      callsOf(vehicle),
      field('IsCompleteStopSequence', false),
    ),
  );
}

/** The vehicles that a request asks for, by the references that they go out under. */
export function vehiclesAskedFor(vehicles: readonly LiveVehicle[], request: VehicleRequest): LiveVehicle[] {
  return vehicles
    .filter((vehicle) => !request.line || lineReference(vehicle) === request.line)
    .filter(({ id }) => !request.vehicle || asReference(id) === request.vehicle)
    .slice(0, request.most);
}

export const vehicleMonitoring = (vehicles: readonly LiveVehicle[], producer: Producer): string =>
  siriDocument(
    'VehicleMonitoringDelivery',
    producer,
    vehicles.map((vehicle) => activity(vehicle, producer)),
  );
