// @module-tag slow
import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderOf } from '../support/files.js';
import { observed, replayInto } from '../support/realtime.js';

/** A synthetic minute of Open Bus's archive, with a visit for each vehicle. All are on one journey. */
function openBusAt(time, ...vehicles) {
  const MonitoredStopVisit = vehicles.map((VehicleRef) => ({
    RecordedAtTime: `2026-01-12T${time}:10+02:00`,
    MonitoredVehicleJourney: {
      LineRef: '7',
      OriginAimedDepartureTime: '2026-01-12T07:50:00+02:00',
      VehicleLocation: { Longitude: '34.8', Latitude: '32.1' },
      VehicleRef,
      MonitoredCall: { StopPointRef: '2001', Order: '4' },
    },
  }));
  const delivery = {
    ResponseTimestamp: `2026-01-12T${time}:45+02:00`,
    StopMonitoringDelivery: [{ MonitoredStopVisit }],
  };
  return brotliCompressSync(JSON.stringify({ Siri: { ServiceDelivery: delivery } }));
}

test('Brotli files give each vehicle’s report with its own time, also if it stands still; a cut one is named', async () => {
  const work = folderOf();
  const { errors } = await replayInto(work, {
    '2026/01/12/06/00.br': openBusAt('08:00', 'a', 'b'),
    '2026/01/12/06/01.br': openBusAt('08:01', 'a'),
    '2026/01/12/06/02.br': openBusAt('08:02', 'a').subarray(0, 50),
  });
  expect(errors).toEqual([expect.stringMatching(/02\.br is damaged or cut short/)]);
  const reports = "select vehicle, strftime(recorded_at, '%H:%M:%S'), stop_ref, stop_sequence from observations.log";
  expect(await observed(work, `${reports} order by number`)).toEqual([
    'a 06:00:10 2001 4',
    'b 06:00:10 2001 4',
    'a 06:01:10 2001 4',
  ]);
});
