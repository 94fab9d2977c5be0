// @module-tag slow
// Whatever a source says of a call reaches the state, both streams and the boards, or is counted as unmatched.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { messages } from '../../formats/gtfs/realtime-bindings.js';
import { readRealTime } from '../../formats/live/read.js';
import { openWatch } from '../../realtime/watch.js';
import { testWith } from '../support/needs.js';
import { callOn } from '../support/pipeline.js';
import {
  decodeFeed,
  expectSameAfterReplay,
  gtfsRealtime,
  observed,
  siriErrors,
  streamsAfter,
} from '../support/realtime.js';
import { streaming } from '../support/streaming.js';
import {
  atB,
  CANCELLED,
  callsIn,
  EXTRA,
  gtfs,
  lateAt,
  listOf,
  ON_TIME,
  on12,
  platform,
  refsIn,
  replaced,
  siri,
  town,
  visitAt,
} from '../support/town.js';

const properties = (stopTimeProperties, more) => [{ stopSequence: 20, stopTimeProperties, ...more }];

const STORIES = {
  'an assigned stop': [
    gtfs('11:50', properties({ assignedStopId: 'B2' }, { departure: { delay: 60 } })),
    'A, B1>B2 12:11, C 12:21',
  ],
  'an assigned stop without times': [gtfs('11:50', properties({ assignedStopId: 'B2' })), 'A, B1>B2, C'],
  'a stop assigned in another street': [
    gtfs('11:50', properties({ assignedStopId: 'D' }, { stopId: 'D' })),
    'A, B1>D, C',
  ],
  'an assignment that is taken back': [
    {
      ...gtfs('11:50', properties({ assignedStopId: 'B2' })),
      ...gtfs('11:51', [{ stopId: 'C', arrival: { delay: 0 } }]),
    },
    'A, B1, C 12:20',
  ],
  'another quay as the stop': [siri('11:50', ['A 12:00', 'B2 12:10', 'C 12:20']), 'A 12:00, B1>B2 12:10, C 12:20'],
  'an expected quay': [
    siri('11:50', atB('<ArrivalStopAssignment><ExpectedQuayRef>B2</ExpectedQuayRef></ArrivalStopAssignment>')),
    'A 12:00, B1>B2 12:10, C 12:20',
  ],
  'another platform’s name': [
    siri('11:50', atB('<DeparturePlatformName>2</DeparturePlatformName>')),
    'A 12:00, B1>B2 12:10, C 12:20',
  ],
  'a change of platform that a vehicle’s delay does not repeat': [
    { ...siri('11:50', atB('<DeparturePlatformName>2</DeparturePlatformName>')), ...lateAt('11:51', 'B1') },
    'A 12:00, B1>B2 12:12, C 12:20',
  ],
  'a cancelled call that a vehicle’s delay does not repeat': [
    { ...siri('11:50', atB('<Cancellation>true</Cancellation>')), ...lateAt('11:51', 'B1') },
    'A 12:00, -B1, C 12:20',
  ],
  'a quay that a loop also has later': [
    gtfs('13:50', [{ stopSequence: 1, stopId: 'B2', departure: { delay: 60 } }], { tripId: 'loop' }),
    'B1>B2 14:01, A 14:11, C 14:21, B2 14:31',
  ],
  'no pickup': [
    gtfs('11:50', properties({ pickupType: 1, dropOffType: 0 }, { arrival: { delay: 0 } })),
    'A, B1 12:10 arrival open departure closed, C 12:20',
  ],
  'no alighting at a request stop': [
    siri('11:50', atB('<RequestStop>true</RequestStop><ArrivalBoardingActivity>noAlighting</ArrivalBoardingActivity>')),
    'A 12:00, B1 12:10 arrival closed departure on_request, C 12:20',
  ],
  'a replacement trip': [replaced('11:50', ['A 12:00', 'D 12:12', 'C 12:24']), 'A 12:00, -B1, +D 12:12, C 12:24'],
  'a replacement with other ends': [
    replaced('11:50', ['D 11:58', 'B2 12:10', 'C 12:20', 'E 12:30']),
    '+D 11:58, -A, B1>B2 12:10, C 12:20, +E 12:30',
  ],
  'a replacement in another order': [
    replaced('11:50', ['A 12:00', 'C 12:18', 'B1 12:30']),
    'A 12:00, -B1, C 12:18, +B1 12:30',
  ],
  'a replacement of a loop that is very late': [
    replaced('13:50', ['B1 14:29', 'C 14:45', 'B2 14:55'], 'loop'),
    'B1 14:29, -A, C 14:45, B2 14:55',
  ],
  'a replacement that drops what is past': [
    { ...replaced('11:50', ['A 12:00', 'D 12:05', 'C 12:24']), ...replaced('12:14', ['C 12:25']) },
    'A 12:00, +D 12:05, -B1, C 12:25',
  ],
  'a replacement that is taken back': [
    {
      ...replaced('11:50', ['D 11:59', 'C 12:20', 'E 12:30']),
      ...gtfs('11:51', [{ stopSequence: 10, departure: { delay: 0 } }]),
    },
    'A 12:00, B1 12:10, C 12:20',
  ],
  'an extra call alone': [siri('11:50', [`D 12:15 ${EXTRA}`], false), 'A, B1, +D 12:15, C'],
  'an extra call that is said twice': [
    { ...siri('11:50', [`D 12:15 ${EXTRA}`], false), ...siri('11:51', ['B1 12:10', `D 12:16 ${EXTRA}`], false) },
    'A, B1 12:10, +D 12:16, C 12:20',
  ],
  'a complete list that lacks a call': [siri('11:50', ['A 12:00', 'C 12:20']), 'A 12:00, -B1, C 12:20'],
  'a complete list that is put back': [
    { ...siri('11:50', ['A 12:00', `D 12:15 ${EXTRA}`, 'C 12:20']), ...siri('11:51', ON_TIME) },
    'A 12:00, B1 12:10, C 12:20',
  ],
};

test.each(Object.entries(STORIES))(
  '%s reaches the state, and comes back from each stream',
  async (_, [said, calls]) => {
    const work = await town();
    const streams = await streamsAfter(work, said);
    expect(await callsIn(work)).toBe(calls);
    expect(streams.result).toMatchObject({ bad: 0, unmatched: 0, contradictory: 0 });
    await expectSameAfterReplay(work, await town(), streams);
  },
);

test('a monitored call takes back its own changes, and none that were said of the whole journey', async () => {
  const { get, hear } = await streaming(await town(), `${on12('11:00')}Z`);
  const journey = (more) => (time) => siri(time, atB(more));
  const visit = (stop, more) => (time) => visitAt(time, stop, more);
  const trip = (more) => (time) => gtfs(time, [{ stopSequence: 20, departure: { delay: 0 }, ...more }]);
  const steps = [
    [visit('B2'), 'B2 2'],
    [visit('B1'), 'B1'],
    [visit('B1', CANCELLED), 'B1 cancelled'],
    [visit('B1'), 'B1'],
    [journey(''), 'B1'],
    [journey(platform(2)), 'B2 2'],
    [visit('B1'), 'B2 2'],
    [visit('B2'), 'B2 2'],
    [visit('B1', platform(1)), 'B2 2'],
    [journey(platform('1b')), 'B1 1b'],
    [visit('B1'), 'B1 1b'],
    [journey(''), 'B1'],
    [visit('B2'), 'B2 2'],
    [visit('B1'), 'B1'],
    [journey(CANCELLED), 'B1 cancelled'],
    [visit('B1', CANCELLED), 'B1 cancelled'],
    [visit('B1'), 'B1 cancelled'],
    [journey(''), 'B1'],
    [journey('<DepartureBoardingActivity>noBoarding</DepartureBoardingActivity>'), 'B1 noBoarding'],
    [journey(''), 'B1'],
    [(time) => siri(time, ['A 12:00', 'C 12:20']), 'B1 cancelled'],
    [visit('B1'), 'B1 cancelled'],
    [journey(''), 'B1'],
    [trip({ scheduleRelationship: 1 }), 'B1 cancelled'],
    [visit('B1'), 'B1 cancelled'],
    [trip({ stopTimeProperties: { pickupType: 1 } }), 'B1 noBoarding'],
    [trip({ stopTimeProperties: { assignedStopId: 'B2' } }), 'B2 2'],
    [visit('B1'), 'B2 2'],
    [trip({}), 'B1'],
    [(time) => gtfs(time, [], { scheduleRelationship: 3 }), 'B1 cancelled'],
    [visit('B1'), 'B1 cancelled'],
  ];
  const shown = [];
  for (const [index, [said]] of steps.entries()) {
    const time = `11:${10 + index}`;
    await hear(`${on12(time)}Z`, said(time));
    const [, call] = (await (await get('/siri/sm/B1')).text()).split('<MonitoredCall>');
    const news = /DepartureStatus>(cancelled)|DeparturePlatformName>(\w+)|(noBoarding)/.exec(call) ?? [];
    shown.push([...refsIn(call, 'StopPointRef'), ...news.slice(1).filter(Boolean)].join(' '));
  }
  expect(shown).toEqual(steps.map(([, expected]) => expected));
});

test.each([
  ['a change of quay', platform(2), 'A 12:00, B1>B2 12:12, C 12:20'],
  ['a cancelled call', CANCELLED, 'A 12:00, -B1, C 12:20'],
])('%s outlasts a monitored call after a restart too', async (_, change, calls) => {
  const work = await town();
  await streamsAfter(work, siri('11:50', atB(change)));
  await streamsAfter(work, visitAt('11:51', 'B1'));
  expect(await callsIn(work)).toBe(calls);
});

test.each([
  ['with its number', (visit) => visit],
  ['without one', (visit) => visit.replace('<Order>2</Order>', '')],
])('a monitored call %s moves back to its quay with unchanged times, also after a restart', async (_, written) => {
  const at = (time, stop) => ({ [`${time.slice(3)}.xml`]: written(Object.values(visitAt(time, stop))[0]) });
  const work = await town();
  await streamsAfter(work, { ...at('11:50', 'B1'), ...at('11:51', 'B2'), ...at('11:52', 'B1') });
  expect(await callsIn(work)).toBe('A, B1 12:12, C 12:22');
  await streamsAfter(work, at('11:53', 'B2'));
  expect(await callsIn(work)).toBe('A, B1>B2 12:12, C 12:22');
  await streamsAfter(work, at('11:54', 'B2'));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['8']);
});

test('monitored calls without numbers are logged once if each stop has its own response', async () => {
  const work = await town();
  const said = ['B1', 'C', 'B1', 'C', 'B1', 'C'].map((stop, index) => {
    const [[name, text]] = Object.entries(visitAt(`11:5${index}`, stop));
    return [name, text.replace('<Order>2</Order>', '')];
  });
  await streamsAfter(work, Object.fromEntries(said));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['4']);
});

test('a monitored call that is heard before its call is added is applied once it is repeated', async () => {
  const work = await town();
  const added = siri('11:51', ['A 12:00', `D 12:05 ${EXTRA}`, 'B1 12:10', 'C 12:20']);
  const early = (time) =>
    Object.entries(visitAt(time, 'D')).map(([name, text]) => [name, text.replaceAll('T12:12', 'T12:07')]);
  await streamsAfter(work, { ...added, ...Object.fromEntries(['11:50', '11:52', '11:53'].flatMap(early)) });
  expect(await callsIn(work)).toBe('A 12:00, +D 12:07, B1 12:10, C 12:20');
  expect(await observed(work, 'select count(*) from observations.log where is_monitored')).toEqual(['4']);
});

test('a monitored call that was added earlier in the same replay moves back to its quay', async () => {
  const work = await town();
  const added = siri('11:50', ['D 20:00', `B1 20:05 ${EXTRA}`, 'E 20:10']);
  const visits = ['B1', 'B2', 'B1'].map((stop, index) => visitAt(`11:5${index + 1}`, stop));
  const ofLate = ([name, text]) => [name, text.replace('>t<', '>late<').replaceAll('T12:12', 'T20:06')];
  await streamsAfter(work, Object.fromEntries([added, ...visits].flatMap(Object.entries).map(ofLate)));
  expect(await callsIn(work)).toBe('D 20:00, +B1 20:06, E 20:10');
});

test('a new time for one event of a call leaves the platform that its other event names', async () => {
  const work = await town();
  const [text] = Object.values(siri('11:51', atB(platform(2))));
  const earlier = text.replace(/(?<=ExpectedArrivalTime>.{11})12:10/, '12:09');
  await streamsAfter(work, { ...siri('11:50', atB(platform(2))), '1151.xml': earlier });
  expect(await callsIn(work)).toBe('A 12:00, B1>B2 12:10, C 12:20');
});

test('a state that is made from a log of format 2 lets a lone call take back its cancellation', async () => {
  const work = await town();
  const recorder = await openWatch(await callOn(work), { replay: work });
  // That format had only the changed calls of an update, and not the columns that are taken out here.
  const record = async (said, isLogged) => {
    const response = await readRealTime(Buffer.from(Object.values(said)[0]));
    const observations = response.observations.filter(isLogged).map(({ is_complete, is_monitored, ...row }) => row);
    await recorder.append([{ ...response, observations, feed: '' }], () => ({}));
  };
  await record(siri('11:50', atB(CANCELLED)), () => true);
  await record(siri('11:51', ON_TIME), ({ stop_ref }) => stop_ref === 'B1');
  await recorder.close();
  rmSync(join(work, 'observations/_state.json'));
  expect(await callsIn(work)).toBe('A 12:00, B1 12:10, C 12:20');
});

testWith('material')('SIRI with each kind of change is valid, also where the calls are recorded', async () => {
  const { get, hear } = await streaming(await town(), `${on12('11:40')}Z`);
  const stops = listOf(['A 12:00', 'B2 12:10', 'D 12:15', 'C 12:20']).map((stop) => ({
    ...stop,
    stopTimeProperties: { pickupType: 3, dropOffType: 1 },
  }));
  for (const time of ['11:50', '12:11', '12:16']) {
    await hear(`${on12(time)}Z`, gtfs(time, stops, { scheduleRelationship: 5 }));
    for (const path of ['/siri/et', '/siri/sm/B2', '/siri/sm/D'])
      expect(siriErrors(await (await get(path)).text()), `${path} at ${time}`).toEqual([]);
  }
});

test('GTFS-realtime assigns a quay by the planned number, and lists a trip with an added call anew', async () => {
  const stopsAfter = async (said) => {
    const { files } = await streamsAfter(await town(), said);
    return messages.FeedMessage.decode(readFileSync(files[1])).entity[0].tripUpdate;
  };
  const moved = await stopsAfter(gtfs('11:50', properties({ assignedStopId: 'B2', pickupType: 1 })));
  expect(moved.stopTimeUpdate[1]).toMatchObject({
    stopSequence: 20,
    stopId: 'B2',
    stopTimeProperties: { assignedStopId: 'B2', pickupType: 1 },
  });
  const { trip, stopTimeUpdate } = await stopsAfter(siri('11:50', [`D 12:15 ${EXTRA}`], false));
  expect(trip.scheduleRelationship).toBe(messages.TripDescriptor.ScheduleRelationship.REPLACEMENT);
  expect(stopTimeUpdate.map((stop) => `${stop.stopSequence} ${stop.stopId}`)).toEqual(['1 A', '2 B1', '3 D', '4 C']);
});

test.each([
  ['a quay', siri('11:50', ['A 12:00', 'B9 12:10', 'C 12:20']), 'A 12:00, B1>B1 12:10, C 12:20'],
  ['an added stop', replaced('11:50', ['A 12:00', 'X 12:12', 'C 12:24']), 'A 12:00, -B1, C 12:24'],
  ['a stop that may be a planned one', siri('11:50', ['A 12:00', 'X 12:12', 'C 12:20']), 'A 12:00, B1, C 12:20'],
])('%s that the timetable lacks is counted as unmatched', async (_, said, calls) => {
  const work = await town();
  const { result } = await streamsAfter(work, said);
  expect(await callsIn(work)).toBe(calls);
  expect(result.unmatched).toBe(2);
});

const extraTrip = (time, ...stops) => gtfs(time, listOf(stops), { tripId: 'x', routeId: '1', scheduleRelationship: 1 });
const movedTo = (assignedStopId) => gtfs('11:50', properties({ assignedStopId }, { departure: { delay: 60 } }));

test.each([
  ['is moved to an unused quay of its station', movedTo('B3'), 'A B1 C', 1],
  ['is moved to an unused stop elsewhere', movedTo('F'), 'A -B1 C', 1],
  [
    'a replacement has at an unused quay',
    replaced('11:50', ['A 12:00', 'B3 12:10', 'D 12:15', 'C 12:20']),
    'A B1 D C',
    2,
  ],
  ['is added at an unused stop', replaced('11:50', ['A 12:00', 'F 12:12', 'C 12:24']), 'A -B1 C', 2],
  ['is added there before the first', replaced('11:50', ['F 11:55', ...ON_TIME]), 'A B1 C', 2],
  ['an extra journey has there', extraTrip('11:50', 'A 12:00', 'C 12:10', 'F 12:20'), 'A C', 2],
])('no stream names a stop that the exports lack for a call that %s', async (_, said, stops, unmatched) => {
  const work = await town();
  const { xml, updates, result } = await streamsAfter(work, said);
  const inSiri = xml.split('<EstimatedCall>').slice(1);
  expect(inSiri.map((call) => `${call.includes(CANCELLED) ? '-' : ''}${refsIn(call, 'StopPointRef')}`).join(' ')).toBe(
    stops,
  );
  const inGtfs = updates[0].stopTimeUpdate.map(
    (stop) => `${stop.scheduleRelationship === 'SKIPPED' ? '-' : ''}${stop.stopId}`,
  );
  expect(inGtfs.join(' ')).toBe(stops);
  expect(xml + JSON.stringify(updates)).not.toMatch(/[:"](B3|F)[<"]/);
  expect(xml.includes('<DeparturePlatformName>3<')).toBe((await callsIn(work)).includes('B3'));
  expect(await callsIn(work)).toMatch(/B3|F/);
  expect(result.unmatched).toBe(unmatched);
});

test('an extra journey that is left with one known stop is cancelled in SIRI-ET, until it has two again', async () => {
  const work = await town();
  const sent = await streamsAfter(work, extraTrip('11:50', 'A 12:00', 'B1 12:05', 'C 12:10'));
  const { xml, updates } = await streamsAfter(work, extraTrip('11:51', 'A 12:00', 'F 12:10'));
  expect(updates).toEqual([]);
  expect(xml).toContain(sent.xml.match(/<EstimatedVehicleJourneyCode>[^<]+</)[0]);
  expect(
    xml
      .split('<EstimatedCall>')
      .slice(1)
      .map((call) => call.includes(CANCELLED)),
  ).toEqual([true, true]);
  const restored = await streamsAfter(work, extraTrip('11:52', 'A 12:00', 'C 12:10'));
  expect(restored.xml).toContain('<EstimatedCall>');
  expect(restored.xml).not.toContain(CANCELLED);
});

test('a vehicle names a moved call as its trip does, and ends a shortened trip where its sign does', async () => {
  const { get, hear } = await streaming(await town(), `${on12('11:40')}Z`);
  const trip = { tripId: 't', startDate: '20260112' };
  const stopTimeUpdate = [...properties({ assignedStopId: 'B3' }), { stopSequence: 30, scheduleRelationship: 1 }];
  const vehicle = { trip, position: { latitude: 60.01, longitude: 10 }, currentStopSequence: 20, currentStatus: 1 };
  const entities = [{ tripUpdate: { trip, stopTimeUpdate } }, { vehicle }];
  await hear(`${on12('12:10')}Z`, { 'both.pb': gtfsRealtime(on12('12:10'), entities) });
  const xml = await (await get('/siri/vm')).text();
  expect([refsIn(xml, 'StopPointRef'), refsIn(xml, 'DestinationRef')]).toEqual([['B1'], ['B1']]);
  expect(xml).toContain('<DestinationName>Birch<');
  const { entity } = decodeFeed(await (await get('/gtfs-rt/vehicle-positions')).arrayBuffer());
  expect(entity[0].vehicle).toMatchObject({ stopId: 'B1', currentStopSequence: 20 });
});

test('SIRI names a national quay that the timetable lacks, since its readers have the register', async () => {
  const moved = '<ArrivalStopAssignment><ExpectedQuayRef>NSR:Quay:9</ExpectedQuayRef></ArrivalStopAssignment>';
  const { xml } = await streamsAfter(await town(), siri('11:50', atB(moved)));
  expect(refsIn(xml, 'StopPointRef')).toEqual(['A', '9', 'C']);
});

test('an added trip loses a first stop that it no longer lists, unless that is past', async () => {
  const { updates } = await streamsAfter(await town(), {
    ...extraTrip('11:50', 'B1 12:00', 'C 12:10'),
    ...extraTrip('11:51', 'B2 12:00', 'C 12:10'),
  });
  expect(updates[0].stopTimeUpdate.map(({ stopId }) => stopId)).toEqual(['B2', 'C']);
});

test('the boards show a moved call at both platforms, and an added, a removed and a closed one', async () => {
  const { get, hear } = await streaming(await town(), `${on12('11:40')}Z`);
  async function firstRowAt(stop) {
    const [, row] = /<tbody>\s*<tr.*?>(.*?)<\/tr>/s.exec(await (await get(`/board/${stop}`)).text());
    return row
      .replace(/<small class="(narrow|soft wide)">.*?<\/small>|<.*?>/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
  }
  await hear(`${on12('11:50')}Z`, gtfs('11:50', properties({ assignedStopId: 'B2' })));
  for (const stop of ['B1', 'B2']) expect(await firstRowAt(stop)).toBe('12:10 1 Cedar Moved to platform 2 2');
  await hear(`${on12('11:51')}Z`, gtfs('11:51', properties({ pickupType: 1 })));
  expect(await firstRowAt('B1')).toBe('12:10 1 Cedar 1 No boarding');
  await hear(`${on12('11:52')}Z`, replaced('11:52', ['A 12:00', 'D 12:12', 'C 12:24', 'E 12:30']));
  expect(await firstRowAt('B1')).toBe('12:10 1 Elm Cancelled');
  expect(await firstRowAt('D')).toBe('12:12 1 Elm Extra stop');
});

test('a vehicle on a new trip says NEW, whether or not the trip has an update', async () => {
  const { get, hear } = await streaming(await town(), `${on12('11:40')}Z`);
  const trip = (tripId) => ({ tripId, routeId: '1', scheduleRelationship: 1 });
  const vehicle = (id) => ({ vehicle: { trip: trip(id), vehicle: { id }, position: { latitude: 60, longitude: 10 } } });
  const update = { tripUpdate: { trip: trip('x'), stopTimeUpdate: listOf(['A 12:00', 'C 12:10']) } };
  await hear(`${on12('11:59')}Z`, { 'all.pb': gtfsRealtime(on12('11:59'), [update, vehicle('x'), vehicle('y')]) });
  const { entity } = decodeFeed(await (await get('/gtfs-rt/vehicle-positions')).arrayBuffer());
  expect(entity.map((each) => each.vehicle.trip.scheduleRelationship)).toEqual(['NEW', 'NEW']);
});

/** As `siri`, but of an extra journey. `more` is XML for the journey. */
function extraInSiri(time, calls, isComplete, more = '') {
  const [[name, text]] = Object.entries(siri(time, calls, isComplete));
  const code = `<LineRef>1</LineRef><EstimatedVehicleJourneyCode>x</EstimatedVehicleJourneyCode>${more}`;
  return { [name]: text.replace('<DatedVehicleJourneyRef>t</DatedVehicleJourneyRef>', code) };
}

test.each([
  [['A 12:01'], 'A B1 C'],
  [['A 12:00', 'C 12:21'], 'A B1 C'],
  [['B2 12:10'], 'A B2 C'],
  [['B1 12:10', `D 12:15 ${EXTRA}`], 'A B1 D C'],
])('an extra journey keeps the calls that the incomplete list %j lacks', async (calls, stops) => {
  const { updates } = await streamsAfter(await town(), {
    ...extraInSiri('11:50', ON_TIME, true),
    ...extraInSiri('11:51', calls, false),
  });
  expect(updates[0].stopTimeUpdate.map(({ stopId }) => stopId).join(' ')).toBe(stops);
});

test('an extra journey is not taken for the cancelled one whose line and start it has', async () => {
  const start = `<OriginAimedDepartureTime>${on12('12:00')}:00Z</OriginAimedDepartureTime>`;
  const { updates } = await streamsAfter(await town(), {
    ...gtfs('11:50', [], { scheduleRelationship: 3 }),
    ...extraInSiri('11:51', ON_TIME, true, start),
  });
  expect(updates.map(({ trip }) => `${trip.tripId} ${trip.scheduleRelationship}`).sort()).toEqual([
    't CANCELED',
    'x NEW',
  ]);
});

test('a duplicated trip has the planned calls of its original, and not those that were added to it', async () => {
  const copy = {
    trip: { tripId: 't', scheduleRelationship: 6 },
    tripProperties: { tripId: 'x', startDate: '20260112', startTime: '13:00:00' },
    stopTimeUpdate: [{ stopSequence: 10, departure: { delay: 0 } }],
  };
  const { updates } = await streamsAfter(await town(), {
    ...replaced('11:50', ['D 11:55', ...ON_TIME]),
    'copy.pb': gtfsRealtime(on12('11:51'), [{ tripUpdate: copy }]),
  });
  const { stopTimeUpdate } = updates.find(({ trip }) => trip.tripId === 'x');
  expect(stopTimeUpdate.map(({ stopId }) => stopId)).toEqual(['A', 'B1', 'C']);
});
