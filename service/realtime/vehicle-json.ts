// A vehicle as JSON, which MQTT and the map both get.
import { servedStop } from '../../formats/live/live-journey.js';
import { type LiveVehicle, roleOfStop } from '../../formats/live/live-vehicle.js';

/** A field that is not known is left out. */
export function vehicleJson(vehicle: LiveVehicle): object {
  const { id, source, report, journey, call, line, lineName, destination, bearing, speed, delay } = vehicle;
  const stop = call && servedStop(call);
  const stopId = journey ? stop?.stopId : report.stop_ref;
  return {
    id,
    label: report.vehicle_label,
    latitude: report.latitude,
    longitude: report.longitude,
    bearing,
    speed,
    recordedAt: new Date(vehicle.at).toISOString(),
    validUntil: new Date(vehicle.validUntil).toISOString(),
    journeyId: journey?.id ?? report.journey_ref,
    date: journey?.date ?? report.service_date,
    isInTimetable: journey !== undefined && !journey.isExtra,
    lineId: line?.lineId ?? report.line_ref,
    lineName,
    destination,
    stopId,
    stopName: stop?.name,
    stopRole: stopId && roleOfStop(vehicle),
    delay,
    isDelayInferred: vehicle.isDelayInferred,
    occupancy: report.occupancy,
    isSimulated: source === 'vatsim',
  };
}
