// Reads what SIRI says of a vehicle besides its journey and its place.
import type { XmlNode } from '../../base/xml/tree.js';
import type { Observation } from '../live/observation.js';
import { isTrue } from './call-changes.js';

/** GTFS-realtime's word for each of SIRI's, in any of its versions. */
const OCCUPANCY_OF = new Map([
  ['empty', 'empty'],
  ['manySeatsAvailable', 'many_seats_available'],
  ['seatsAvailable', 'few_seats_available'],
  ['fewSeatsAvailable', 'few_seats_available'],
  ['standingAvailable', 'standing_room_only'],
  ['standingRoomOnly', 'standing_room_only'],
  ['crushedStandingRoomOnly', 'crushed_standing_room_only'],
  ['full', 'full'],
  ['notAcceptingPassengers', 'not_accepting_passengers'],
]);

function numberIn(text?: string): number | undefined {
  const value = Number(text || undefined);
  return Number.isFinite(value) ? value : undefined;
}

/**
 * `journey` is a MonitoredVehicleJourney, and `call` is the one that its vehicle is at or near. Velocity is not read:
 * the standard has it in metres a second, but some servers send kilometres an hour.
 */
export function vehicleDetails(journey: XmlNode, call?: XmlNode): Partial<Observation> {
  return {
    line_name: journey.value('PublishedLineName'),
    destination: call?.value('DestinationDisplay') ?? journey.value('DestinationName'),
    bearing: numberIn(journey.value('Bearing')),
    stop_status: isTrue(call?.value('VehicleAtStop')) ? 'stopped_at' : undefined,
    occupancy: OCCUPANCY_OF.get(journey.value('Occupancy') ?? ''),
  };
}
