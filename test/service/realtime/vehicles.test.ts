import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../../support/cli.js';
import { folderOf } from '../../support/files.js';
import { testWith } from '../../support/needs.js';
import { decodeFeed, gtfsRealtime, seconds, siriErrors } from '../../support/realtime.js';
import { streaming } from '../../support/streaming.js';
import { pilot, vatsimAt } from '../../support/vatsim.js';
import { BACK, bus, busTimetable, monday, monitoringAt, positionsAt, siriBus } from '../../support/vehicles.js';

async function served(work) {
  const { get, hear, clock } = await streaming(work, `${monday('06:00')}Z`);
  return {
    get,
    clock,
    hear: (time, files) => hear(`${monday(time)}Z`, files),
    feed: async () => decodeFeed(await (await get('/gtfs-rt/vehicle-positions')).arrayBuffer()),
    xml: async () => (await get('/siri/vm')).text(),
    vehicles: async () => (await (await get('/map/vehicles.json')).json()).vehicles,
  };
}

const valuesIn = (xml, name) => xml.match(new RegExp(`(?<=<${name}>)[^<]*`, 'g')) ?? [];

const FULL = bus('7', 60.03125, {
  at: '06:04',
  trip: BACK,
  stopId: 'A',
  currentStatus: 0,
  occupancyStatus: 3,
  position: { bearing: 180.5, speed: 8.25 },
});

const LATE = { tripUpdate: { trip: BACK, stopTimeUpdate: [{ stopSequence: 20, arrival: { delay: 240 } }] } };

test('a vehicle goes out on the timetable’s ids with its trip’s delay, until its position is too old', async () => {
  const { hear, feed, xml, vehicles, clock } = await served(await busTimetable());
  await hear('06:05', positionsAt('06:05', FULL));
  await hear('06:06', { 'trips.pb': gtfsRealtime(monday('06:06'), [LATE]) });
  expect((await feed()).entity).toMatchObject([
    {
      vehicle: {
        trip: { ...BACK, routeId: '1' },
        position: { latitude: 60.03125, longitude: 10, bearing: 180.5, speed: 8.25 },
        ...{ stopId: 'A', currentStopSequence: 20, currentStatus: 'INCOMING_AT' },
        ...{ occupancyStatus: 'STANDING_ROOM_ONLY', timestamp: seconds(monday('06:04')) },
      },
    },
  ]);
  expect(await vehicles()).toMatchObject([{ id: '7', lineName: '1', destination: 'Sentrum', delay: 240 }]);
  const siri = await xml();
  const names = ['DatedVehicleJourneyRef', 'ValidUntilTime', 'Delay', 'Order', 'Occupancy'];
  expect(names.flatMap((name) => valuesIn(siri, name))).toEqual([
    ...['TOW:ServiceJourney:back', '2026-01-12T07:14:00+01:00', 'PT240S', '1', 'standingAvailable'],
  ]);

  // No poll comes, and the position must go all the same.
  clock.now = Date.parse(`${monday('06:14')}Z`);
  expect([(await feed()).entity, valuesIn(await xml(), 'VehicleRef'), await vehicles()]).toEqual([[], [], []]);
});

test('where no source gives a delay, it is inferred from the position, or is not known if that is off the route', async () => {
  const { hear, xml, vehicles } = await served(await busTimetable());
  // The trip is planned to be half way at 06:07:30.
  await hear('06:10', positionsAt('06:10', bus('7', 60.02, { at: '06:10', trip: BACK })));
  expect(await vehicles()).toMatchObject([{ delay: 150, isDelayInferred: true }]);
  await hear('06:11', positionsAt('06:11', bus('7', 61, { at: '06:11', trip: BACK })));
  expect((await vehicles()).map(({ delay }) => delay)).toEqual([undefined]);
  expect(await xml()).not.toContain('<Delay>');
});

test('the stop that SIRI says was last visited is not given out as the next', async () => {
  const { hear, feed, xml } = await served(folderOf());
  const call = (stop, isThere) =>
    `<MonitoredCall><StopPointRef>${stop}</StopPointRef><VehicleAtStop>${isThere}</VehicleAtStop></MonitoredCall>`;
  const activities = [siriBus('a', 'x', 60, call('left', false)), siriBus('b', 'y', 61, call('here', true))];
  await hear('06:01', monitoringAt('06:01', ...activities.map((journey) => ['06:01', journey])));
  expect((await feed()).entity.map(({ vehicle }) => vehicle.stopId)).toEqual([undefined, 'here']);
  expect(valuesIn(await xml(), 'StopPointRef')).toEqual(['left', 'here']);
});

test('one bus in two feeds or on two journeys is one vehicle, and two buses with one number are two', async () => {
  const { hear, vehicles } = await served(folderOf());
  const shown = async () => (await vehicles()).map(({ id, journeyId }) => `${id} ${journeyId}`);
  await hear('06:01', monitoringAt('06:01', ['06:01', siriBus('7', 'first', 60)]));
  await hear('06:05', monitoringAt('06:05', ['06:05', siriBus('7', 'second', 60.1)]));
  expect(await shown()).toEqual(['7 second']);
  const inFeed = (folder, ...entities) => ({ [`${folder}/a.pb`]: gtfsRealtime(monday('06:06'), entities) });
  await hear('06:06', {
    ...inFeed('same', bus('7', 60.12, { trip: { tripId: 'second' } })),
    ...inFeed('elsewhere', bus('7', 63, { trip: { tripId: 'other' } }), bus('7-2', 64, { trip: { tripId: 'own' } })),
  });
  expect(await shown()).toEqual(['7 second', '7-3 other', '7-2 own']);
});

test('a SIRI source’s own line, destination and delay are passed on, but not an unmonitored journey’s delay', async () => {
  const { hear, vehicles } = await served(folderOf());
  const said =
    '<PublishedLineName>18</PublishedLineName><DestinationName>Ljabru</DestinationName><Delay>-PT90S</Delay>';
  const activities = [siriBus('a', 'x', 60, said), siriBus('b', 'y', 61, `${said}<Monitored>false</Monitored>`)];
  await hear('06:01', monitoringAt('06:01', ...activities.map((journey) => ['06:01', journey])));
  expect((await vehicles()).map(({ lineName, destination, delay }) => [lineName, destination, delay])).toEqual([
    ['18', 'Ljabru', -90],
    ['18', 'Ljabru', undefined],
  ]);
});

test('a flight on VATSIM goes out without anything of its pilot, and goes when the pilot does', async () => {
  const { hear, feed, xml, vehicles } = await served(folderOf());
  const parked = pilot('NAX2', '05:00', null, 61, 0);
  await hear('06:00', vatsimAt('06:00', pilot('SAS1', '05:30', 'ENGM ENBO', 63, 360), parked));
  expect(await vehicles()).toMatchObject([
    { id: 'SAS1', destination: 'ENBO', bearing: 10, speed: expect.closeTo(185.2), isSimulated: true },
    { id: 'NAX2' },
  ]);
  expect(JSON.stringify([await feed(), await xml(), await vehicles()])).not.toMatch(/7654321|Member|OPR/);
  await hear('06:01', vatsimAt('06:01', parked));
  expect(await vehicles()).toMatchObject([{ id: 'NAX2', recordedAt: `${monday('06:01')}:00.000Z` }]);
});

test('a ServiceRequest may ask for a line, a vehicle or only so many, and anything else is refused', async () => {
  const { hear, get } = await served(await busTimetable());
  await hear('06:05', positionsAt('06:05', FULL, bus('Bus 8', 60)));
  const post = (request) =>
    get('/siri/vm', { method: 'POST', body: `<Siri><ServiceRequest>${request}</ServiceRequest></Siri>` });
  const ask = (topic) => post(`<VehicleMonitoringRequest>${topic}</VehicleMonitoringRequest>`);
  for (const [topic, expected] of [
    ['', ['7', 'Bus_x20_8']],
    ['<LineRef>TOW:Line:1</LineRef>', ['7']],
    ['<VehicleRef>Bus_x20_8</VehicleRef>', ['Bus_x20_8']],
    ['<MaximumVehicles>1</MaximumVehicles>', ['7']],
  ])
    expect(valuesIn(await (await ask(topic)).text(), 'VehicleRef')).toEqual(expected);
  expect((await ask('<MaximumVehicles>-1</MaximumVehicles>')).status).toBe(400);
  expect(await (await post('<EstimatedTimetableRequest/>')).json()).toEqual({
    error: 'This is no ServiceRequest with one VehicleMonitoringRequest.',
  });
});

test('watch --out writes the positions of the last response, also when it was replayed before', async () => {
  const saved = folderOf({
    'vehicles-1.pb': gtfsRealtime(monday('06:00'), [bus('gone', 60), bus('parked', 61)]),
    'vehicles-2.pb': gtfsRealtime(monday('06:01'), [bus('parked', 61), bus('old', 62, { at: '05:40' })]),
    'trip-updates.pb': gtfsRealtime(monday('06:02'), []),
  });
  const work = folderOf();
  for (const out of [folderOf(), folderOf()]) {
    await command(['watch', '--work', work, '--replay', saved, '--out', out]);
    const { entity } = decodeFeed(readFileSync(join(out, 'vehicle-positions.pb')));
    expect(entity).toMatchObject([{ id: 'parked', vehicle: { timestamp: seconds(monday('06:01')) } }]);
  }
});

testWith('material')(
  'Vehicle Monitoring is valid when empty, and whatever ids and numbers the sources have',
  async () => {
    const { hear, xml } = await served(await busTimetable());
    expect(siriErrors(await xml())).toEqual([]);
    const odd = bus('<b> & \u0001 🚌', 1e-9, {
      trip: { tripId: 'a/b c', routeId: 'æ,ø', directionId: 1 },
      ...{ stopId: '#1', currentStopSequence: 0, currentStatus: 1, occupancyStatus: 7 },
      position: { bearing: 0, speed: 3e30 },
    });
    await hear('06:05', {
      ...positionsAt('06:05', FULL, odd, bus('wild', 60, { stopId: 'next', position: { bearing: 3e30, speed: -1 } })),
      'sim/a.json': Object.values(vatsimAt('06:05', pilot('SAS1', '05:30', 'ENGM EN\u0002BO', 63, 360)))[0],
      'siri/a.xml': monitoringAt('06:05', ['06:05', siriBus('9', 'x', 60, '<Delay>-PT5S</Delay>')])['vm.xml'],
    });
    expect(valuesIn(await xml(), 'VehicleRef')).toHaveLength(5);
    expect(siriErrors(await xml())).toEqual([]);
  },
);
