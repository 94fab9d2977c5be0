import { FEED } from './gtfs.js';
import { builtFrom } from './pipeline.js';
import { gtfsRealtime, seconds } from './realtime.js';

/** An instant on Monday 12 January, when FEED's trip `back` runs from 06:00 to 06:15 UTC. */
export const monday = (time) => `2026-01-12T${time}`;

export const busTimetable = async () => (await builtFrom(FEED, { to: 'import' })).work;

/** An entity of GTFS-realtime. `at` is the time of the vehicle's own clock. */
export const bus = (id, latitude, { at, position, ...more } = {}) => ({
  vehicle: {
    vehicle: { id },
    position: { latitude, longitude: 10, ...position },
    timestamp: at && seconds(monday(at)),
    ...more,
  },
});

export const BACK = { tripId: 'back', startDate: '20260112' };

export const positionsAt = (time, ...entities) => ({ 'vehicles.pb': gtfsRealtime(monday(time), entities) });

/** SIRI Vehicle Monitoring. Each activity is its time and the content of its MonitoredVehicleJourney. */
export function monitoringAt(time, ...activities) {
  const items = activities.map(
    ([at, journey]) =>
      `<VehicleActivity><RecordedAtTime>${monday(at)}:00Z</RecordedAtTime><MonitoredVehicleJourney>${journey}</MonitoredVehicleJourney></VehicleActivity>`,
  );
  const stamp = `<ResponseTimestamp>${monday(time)}:00Z</ResponseTimestamp>`;
  return {
    'vm.xml': `<Siri><ServiceDelivery>${stamp}<VehicleMonitoringDelivery>${items.join('')}</VehicleMonitoringDelivery></ServiceDelivery></Siri>`,
  };
}

export const siriBus = (vehicle, journey, latitude, more = '') =>
  `<FramedVehicleJourneyRef><DataFrameRef>2026-01-12</DataFrameRef><DatedVehicleJourneyRef>${journey}</DatedVehicleJourneyRef></FramedVehicleJourneyRef>
  <VehicleLocation><Longitude>10</Longitude><Latitude>${latitude}</Latitude></VehicleLocation><VehicleRef>${vehicle}</VehicleRef>${more}`;
