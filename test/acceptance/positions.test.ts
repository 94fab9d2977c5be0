import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readRealTime } from '../../formats/live/read.js';
import { material, testWith } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { decodeFeed, siriErrors } from '../support/realtime.js';
import { serve } from '../support/service.js';

const test = testWith('material');
const saved = (name) => material('data/realtime', name);

async function streamsOf(name, work) {
  const { get } = await serve(['--replay', saved(name)], { work });
  const feed = decodeFeed(await (await get('/gtfs-rt/vehicle-positions')).arrayBuffer());
  const xml = await (await get('/siri/vm')).text();
  expect(siriErrors(xml)).toEqual([]);
  return { feed, xml };
}

const vehiclesIn = ({ entity }) => entity.map(({ vehicle }) => vehicle);

test('King County’s 627 vehicles, replayed and served, equal the source in both streams', async () => {
  const source = decodeFeed(readFileSync(saved('gtfs-rt-king-county.pb')));
  const { feed, xml } = await streamsOf('gtfs-rt-king-county.pb');
  expect(feed.entity).toHaveLength(627);
  expect(feed.header).toEqual(source.header);
  expect(vehiclesIn(feed)).toEqual(vehiclesIn(source));

  expect(xml.match(/(?<=<StopPointRef>)\w+/g)).toEqual(vehiclesIn(source).map(({ stopId }) => stopId));
  const { observations } = await readRealTime(Buffer.from(xml));
  expect(observations).toMatchObject(
    vehiclesIn(source).map(({ vehicle, trip, position, timestamp }) => ({
      ...{ vehicle: vehicle.id, journey_ref: trip.tripId, line_ref: trip.routeId, recorded_at: 1000 * timestamp },
      ...{ latitude: expect.closeTo(position.latitude, 6), longitude: expect.closeTo(position.longitude, 6) },
    })),
  );
});

test('RABA’s vehicles keep their places, and the one on a trip gets its line from the timetable', async () => {
  const { work } = await runOn(saved('gtfs-rt-raba/gtfs.zip'), { to: 'import' });
  const source = vehiclesIn(decodeFeed(readFileSync(saved('gtfs-rt-raba/vehicle-positions.pb'))));
  const { feed, xml } = await streamsOf('gtfs-rt-raba/vehicle-positions.pb', work);
  // A trip without frequencies is named without its start.
  for (const { trip } of source) delete trip?.startTime;
  expect(vehiclesIn(feed)).toEqual(source);
  expect(xml.match(/<LineRef>\w+:Line:/g)).toHaveLength(1);
});

test('real SIRI from Norway and Israel goes out as valid Vehicle Monitoring', async () => {
  for (const name of ['siri-vm.xml', 'siri-sm-israel/59Jer-01.xml']) {
    const { feed, xml } = await streamsOf(name);
    expect(feed.entity.length, name).toBeGreaterThan(0);
    expect(xml.match(/<VehicleActivity>/g)).toHaveLength(feed.entity.length);
  }
});
