// @module-tag slow
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';
import {
  expectSameAfterReplay,
  gtfsRealtime,
  replayInto,
  seconds,
  statesIn,
  streamsAfter,
} from '../support/realtime.js';
import { after, planned } from '../support/stories.js';

// The trip `out` leaves A at 22:50 UTC, is at B from 22:55 to 22:56, and at C at 23:05.
const OUT = { tripId: 'out', startDate: '20260112' };
const at = (time) => seconds(`2026-01-12T${time}`);
const said = (time, ...updates) => ({
  [`${time.replace(':', '')}.pb`]: gtfsRealtime(
    `2026-01-12T${time}`,
    updates.map((tripUpdate) => ({ tripUpdate })),
  ),
});
const delayed = (delay, stopId, trip = OUT) => ({
  trip,
  stopTimeUpdate: [{ stopId, arrival: { delay }, departure: { delay } }],
});
const news = async (work) => (await statesIn(work)).map((state) => state.split(' ').slice(4).join(' '));
const CANCELLED = { trip: { ...OUT, scheduleRelationship: 3 } };

test('a feed of bare delays is measured by its last predictions, as estimates', async () => {
  const work = await after(FEED, {
    ...said('22:49', delayed(60, 'A')),
    ...said('22:53', delayed(240, 'B')),
    ...said('22:58', delayed(120, 'C')),
    ...said('23:04', delayed(120, 'C')),
    ...said('23:09'),
  });
  expect(await news(work)).toEqual(['expected 22:51', 'expected 22:59', 'expected 23:00', 'expected 23:07']);
  const { all } = (
    await command(['punctuality', '--work', work, '--json', '--stop', 'A,B', '--dates', '2026-01-12'])
  ).json();
  expect(all).toMatchObject({ planned: 2, measured: 2, estimated: 2, medianMinutes: 2.5 });
});

test('a trip that leaves a full dataset loses its news, unless that is over; and it can come back as it was', async () => {
  const work = await after(FEED, { ...said('20:00', delayed(60, 'A')), ...said('20:05') });
  expect(await news(work)).toEqual(['', '', '', '']);
  await replayInto(work, said('20:10', delayed(60, 'A')));
  expect((await news(work))[0]).toBe('expected 22:51');
  await replayInto(work, { ...said('22:00', CANCELLED), ...said('22:52') });
  expect(await news(work)).toEqual(Array(4).fill('cancelled'));
});

test('a trip that leaves on its way has no prediction for the calls ahead', async () => {
  const work = await after(FEED, { ...said('22:49', delayed(600, 'A')), ...said('22:58') });
  expect(await news(work)).toEqual(['', '', '', '']);
  await replayInto(work, { ...said('22:59', delayed(600, 'A')), ...said('23:01') });
  expect(await news(work)).toEqual(['expected 23:00', '', '', '']);
});

test('a late arrival at the first stop is carried on, and a skipped stop’s time is no actual one', async () => {
  const stopTimeUpdate = [
    { stopId: 'A', arrival: { delay: 600 } },
    { stopId: 'B', scheduleRelationship: 1, arrival: { time: at('22:55') } },
  ];
  expect(await news(await after(FEED, said('22:58', { trip: OUT, stopTimeUpdate })))).toEqual([
    'expected 23:00',
    'cancelled',
    'cancelled',
    'expected 23:15',
  ]);
});

test('a file of vehicles beside the trip updates takes nothing away', async () => {
  const vehicle = { vehicle: { vehicle: { id: 'bus' }, position: { latitude: 60, longitude: 10 } } };
  const work = await after(FEED, {
    ...said('22:00', CANCELLED),
    'b.pb': gtfsRealtime('2026-01-12T22:01', [vehicle]),
    'alerts.pb': gtfsRealtime('2026-01-12T22:02', []),
  });
  expect(await news(work)).toEqual(Array(4).fill('cancelled'));
});

test('a lead is carried past a skipped stop, and an uncertain time that has passed is no actual one', async () => {
  const [work, stopTimeUpdate] = [
    await planned(FEED),
    [
      { stopId: 'A', departure: { time: at('22:48'), uncertainty: 30 } },
      { stopId: 'B', scheduleRelationship: 1 },
    ],
  ];
  const streams = await streamsAfter(work, said('22:49', { trip: OUT, stopTimeUpdate }));
  expect(await news(work)).toEqual(['expected 22:48', 'cancelled', 'cancelled', 'expected 23:03']);
  expect(streams.xml).toMatch(/<ArrivalStatus>early/);
  await expectSameAfterReplay(work, await planned(FEED), streams);
});

test('times never run backwards in a stream, and what is unknown stays so in the next workspace', async () => {
  const work = await planned(FEED);
  const stopTimeUpdate = [
    { stopId: 'A', departure: { delay: 1200 } },
    { stopId: 'B', scheduleRelationship: 2 },
  ];
  const streams = await streamsAfter(work, said('22:00', { trip: OUT, stopTimeUpdate }));
  expect(new Set(streams.xml.match(/(?<=<Expected\w+>\S+T)\d\d:\d\d/g))).toEqual(new Set(['00:10']));
  await expectSameAfterReplay(work, await planned(FEED), streams);
});

test('an added trip keeps the stops that it has passed, and is cancelled if it is taken back before it runs', async () => {
  const added = (tripId, ...stops) => ({
    trip: { tripId, routeId: '1', scheduleRelationship: 1 },
    stopTimeUpdate: stops.map(([stopId, time]) => ({
      stopId,
      arrival: { time: at(time) },
      departure: { time: at(time) },
    })),
  });
  const work = await after(
    FEED,
    said(
      '11:59',
      added('X 1', ['A', '12:00'], ['B', '12:05'], ['C', '12:15']),
      added('Y', ['A', '15:00'], ['C', '15:15']),
    ),
  );
  const { updates } = await streamsAfter(work, said('12:02', added('X 1', ['B', '12:07'], ['C', '12:17'])));
  expect(updates).toMatchObject([
    {
      trip: { tripId: 'X 1' },
      stopTimeUpdate: [{ stopId: 'A' }, { stopId: 'B', arrival: { time: at('12:07') } }, { stopId: 'C' }],
    },
    { trip: { tripId: 'Y', scheduleRelationship: 'CANCELED' } },
  ]);
  expect(await news(work)).toHaveLength(4);
});

test('a trip is duplicated to a date with other clocks', async () => {
  const work = await planned({ ...FEED, 'calendar_dates.txt': 'service_id,date,exception_type\nweek,20260328,1\n' });
  const tripUpdate = {
    trip: { tripId: 'back', scheduleRelationship: 6 },
    tripProperties: { tripId: 'again', startDate: '20260329', startTime: '09:00:00' },
  };
  await replayInto(work, { 'a.pb': gtfsRealtime('2026-03-28T12:00', [{ tripUpdate }]) });
  expect(await statesIn(work)).toEqual(['extra-again C departure 07:00', 'extra-again A arrival 07:15']);
});

test('SIRI in JSON may have its texts under "value" and local times, and a vehicle’s delay is carried on', async () => {
  const journey = {
    FramedVehicleJourneyRef: { DataFrameRef: { value: '2026-01-12' }, DatedVehicleJourneyRef: 'out' },
    Delay: '-PT1M',
    MonitoredCall: { StopPointRef: { value: 'B' }, AimedDepartureTime: '2026-01-12T23:56:00' },
  };
  const delivery = {
    ResponseTimestamp: '2026-01-12T22:53:00Z',
    VehicleMonitoringDelivery: [{ VehicleActivity: [{ MonitoredVehicleJourney: journey }] }],
  };
  const work = await after(FEED, { 'vm.json': `\ufeff${JSON.stringify({ Siri: { ServiceDelivery: delivery } })}` });
  expect(await news(work)).toEqual(['', 'expected 22:54', 'expected 22:55', 'expected 23:04']);
});

test('what was recorded before there was a timetable is matched once there is', async () => {
  const work = folderOf();
  await replayInto(work, said('22:00', CANCELLED));
  await runOn(FEED, { to: 'import', work });
  expect(await news(work)).toEqual(Array(4).fill('cancelled'));
  await replayInto(work, said('22:01', CANCELLED));
  expect(await news(work)).toEqual(Array(4).fill('cancelled'));
});
