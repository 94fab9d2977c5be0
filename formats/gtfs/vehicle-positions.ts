// Writes vehicles as GTFS-realtime vehicle positions. What the timetable has goes out under the ids of our GTFS
// export, and the rest as its source named it.
import type { transit_realtime } from 'gtfs-realtime-bindings';
import { servedStop, streamedSequence } from '../live/live-journey.js';
import { type LiveVehicle, OCCUPANCIES, roleOfStop, STOP_STATUSES } from '../live/live-vehicle.js';
import { messages, NEWER_RELATIONSHIPS } from './realtime-bindings.js';
import { fullDataset, seconds, tripDescriptor } from './realtime-write.js';

const TRIP = messages.TripDescriptor.ScheduleRelationship;
const { NEW } = NEWER_RELATIONSHIPS;

const RELATIONSHIPS = { added: NEW, duplicated: TRIP.DUPLICATED, unscheduled: TRIP.UNSCHEDULED };

const numberOf = (word: string | undefined, words: string[]): number | undefined =>
  word === undefined ? undefined : words.indexOf(word);

function tripOf({ journey, call, line, report }: LiveVehicle): transit_realtime.ITripDescriptor | undefined {
  if (journey) return { ...tripDescriptor(journey, call), directionId: report.direction };
  if (!report.journey_ref && !report.line_ref) return undefined;
  return {
    tripId: report.journey_ref,
    routeId: line?.gtfsRoute ?? report.line_ref,
    directionId: report.direction,
    startTime: report.start_time,
    startDate: report.service_date?.replaceAll('-', ''),
    scheduleRelationship: report.relationship && RELATIONSHIPS[report.relationship],
  };
}

function stopOf(vehicle: LiveVehicle): transit_realtime.IVehiclePosition {
  const { journey, call, revisitedStop, report } = vehicle;
  // A reader would take the stop for the next one.
  if (roleOfStop(vehicle) === 'visited') return {};
  const currentStatus = numberOf(report.stop_status, STOP_STATUSES);
  if (revisitedStop) return { stopId: revisitedStop.gtfsStop, currentStatus };
  // The source's stop is not on this trip, and a reader would refuse the two together.
  if (journey && !call) return {};
  return {
    stopId: call ? servedStop(call).gtfsStop : report.stop_ref,
    currentStopSequence: journey && call ? streamedSequence(journey, call) : report.stop_sequence,
    currentStatus,
  };
}

function entityOf(vehicle: LiveVehicle): transit_realtime.IFeedEntity {
  const { id, report, at, bearing, speed } = vehicle;
  return {
    id,
    vehicle: {
      trip: tripOf(vehicle),
      vehicle: { id, label: report.vehicle_label },
      position: { latitude: report.latitude, longitude: report.longitude, bearing, speed },
      ...stopOf(vehicle),
      timestamp: seconds(at),
      occupancyStatus: numberOf(report.occupancy, OCCUPANCIES),
    },
  };
}

export const vehiclePositions = (vehicles: readonly LiveVehicle[], now: number): Uint8Array =>
  fullDataset(vehicles.map(entityOf), now);
