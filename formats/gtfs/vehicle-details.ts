// Reads what GTFS-realtime says of a vehicle besides its trip and its place.
import type { transit_realtime } from 'gtfs-realtime-bindings';
import { OCCUPANCIES, STOP_STATUSES } from '../live/live-vehicle.js';
import type { Observation } from '../live/observation.js';
import { sent } from './sent.js';

const finite = (value?: number): number | undefined => (Number.isFinite(value) ? value : undefined);

export function vehicleDetails(report: transit_realtime.IVehiclePosition): Partial<Observation> {
  return {
    vehicle_label: report.vehicle?.label || undefined,
    bearing: finite(sent(report.position, 'bearing')),
    velocity: finite(sent(report.position, 'speed')),
    stop_status: STOP_STATUSES[sent(report, 'currentStatus') ?? -1],
    occupancy: OCCUPANCIES[sent(report, 'occupancyStatus') ?? -1],
  };
}
