// @module-tag slow
// A journey may visit one stop twice. A call goes to the visit that its source means, or is counted as unmatched.
import { expect, test } from 'vitest';
import { decodeFeed, gtfsRealtime, observed, seconds, streamsAfter } from '../support/realtime.js';
import { planned } from '../support/stories.js';
import { streaming } from '../support/streaming.js';
import { callsIn, gtfs, on12, refsIn, TOWN, town } from '../support/town.js';

/** Stop Monitoring of `loop`, from visits such as "B1 14:02". Any XML may follow in a call, which has no order. */
function loopVisits(minute, visits) {
  const written = visits.map((text) => {
    const [stop, clock, more = ''] = text.split(' ');
    const times = ['Arrival', 'Departure'].map((way) => `<Expected${way}Time>${on12(clock)}:00Z</Expected${way}Time>`);
    return `<MonitoredStopVisit><MonitoredVehicleJourney><DatedVehicleJourneyRef>loop</DatedVehicleJourneyRef>
<MonitoredCall><StopPointRef>${stop}</StopPointRef>${more}${times.join('')}</MonitoredCall>
</MonitoredVehicleJourney></MonitoredStopVisit>`;
  });
  const timestamp = `<ResponseTimestamp>${on12(`13:${minute}`)}:00Z</ResponseTimestamp>`;
  return [`${minute}.xml`, `<Siri><ServiceDelivery>${timestamp}${written.join('')}</ServiceDelivery></Siri>`];
}

const RING = { ...TOWN, 'stop_times.txt': TOWN['stop_times.txt'].replace('B2,4', 'B1,4') };
const FIRST_VISIT = '<Order>1</Order>';
const aimedAt = (clock) =>
  `<AimedArrivalTime>${on12(clock)}:00Z</AimedArrivalTime><AimedDepartureTime>${on12(clock)}:00Z</AimedDepartureTime>`;
const atStart = (stop) => `${stop} 14:02 ${aimedAt('14:00')}`;
const atEnd = (stop) => `${stop} 14:35 ${aimedAt('14:30')}`;

test.each([
  ['two quays of a station', TOWN, [['B1 14:02'], ['B2 14:35']], 'B1 14:02, A 14:12, C 14:22, B2 14:35'],
  ['one quay, in one response', RING, [[atStart('B1'), atEnd('B1')]], 'B1 14:02, A 14:12, C 14:22, B1 14:35'],
  ['one quay, in two responses', RING, [[atStart('B1')], [atEnd('B1')]], 'B1 14:02, A 14:12, C 14:22, B1 14:35'],
  [
    'one quay that it is moved to',
    TOWN,
    [[atStart('B3')], [atEnd('B3')]],
    'B1>B3 14:02, A 14:12, C 14:22, B2>B3 14:35',
  ],
  [
    'two stops whose orders count the visits',
    TOWN,
    [[`A 14:12 ${FIRST_VISIT}`], [`C 14:25 ${FIRST_VISIT}`]],
    'B1, A 14:12, C 14:25, B2 14:35',
  ],
])('a loop’s monitored calls at %s are each logged once, also after a restart', async (_, feed, responses, calls) => {
  const work = await planned(feed);
  const polled = (minute) => responses.map((visits, index) => loopVisits(minute + index, visits));
  await streamsAfter(work, Object.fromEntries([...polled(50), ...polled(52)]));
  await streamsAfter(work, Object.fromEntries(polled(54)));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['4']);
  expect(await callsIn(work)).toBe(calls);
});

const EIGHT = {
  ...TOWN,
  'stop_times.txt': `${TOWN['stop_times.txt'].replace('B2,4', 'A,4')}loop,14:40:00,14:40:00,E,5\n`,
};
const timed = (name, clock) => `<${name}Time>${on12(clock)}:00Z</${name}Time>`;
const both = (tense, clock) => timed(`${tense}Arrival`, clock) + timed(`${tense}Departure`, clock);

/** Vehicle Monitoring of `loop`, with any XML in its call. */
const loopActivity = (time, stop, call, delay = '') => ({
  'vehicles.xml': `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp><VehicleActivity>
<MonitoredVehicleJourney><DatedVehicleJourneyRef>loop</DatedVehicleJourneyRef>${delay && `<Delay>${delay}</Delay>`}
<MonitoredCall><StopPointRef>${stop}</StopPointRef>${call}</MonitoredCall></MonitoredVehicleJourney>
</VehicleActivity></ServiceDelivery></Siri>`,
});

test.each([
  [
    'an aimed departure from the end',
    RING,
    ['14:25', 'B1', timed('AimedDeparture', '14:30') + timed('ExpectedDeparture', '14:33')],
    'B1, A, C, B1',
  ],
  [
    'a very early second visit with its number',
    RING,
    ['14:10', 'B1', `<VisitNumber>2</VisitNumber>${both('Expected', '14:20')}`],
    'B1, A, C, B1 14:20',
  ],
  [
    'a visit number that counts all the calls',
    EIGHT,
    ['14:10', 'A', `<VisitNumber>4</VisitNumber>${both('Expected', '14:22')}`],
    'B1, A, C, A 14:22, E 14:32',
  ],
  ['a delay near the end', RING, ['14:33', 'B1', '', 'PT6M'], 'B1, A, C, B1 14:36'],
  ['a delay near a first visit', EIGHT, ['14:25', 'A', '', 'PT16M'], 'B1, A 14:26, C 14:36, A 14:46, E 14:56'],
  [
    'an order that counts the visits',
    EIGHT,
    ['14:25', 'A', `<Order>2</Order>${both('Aimed', '14:30')}${both('Expected', '14:32')}`],
    'B1, A, C, A 14:32, E 14:42',
  ],
  [
    'a start at the quay of the end',
    TOWN,
    ['13:55', 'B2', both('Aimed', '14:00') + both('Expected', '14:01')],
    'B1>B2 14:01, A 14:11, C 14:21, B2 14:31',
  ],
])('on a loop, %s goes to the right visit', async (_, feed, activity, calls) => {
  const work = await planned(feed);
  await streamsAfter(work, loopActivity(...activity));
  expect(await callsIn(work)).toBe(calls);
});

test.each([
  ['a start that is late by a lap', RING, 'B1', both('Expected', '14:31')],
  ['an end that is very early', RING, 'B1', both('Expected', '14:21')],
  ['a lone arrival', RING, 'B1', timed('ExpectedArrival', '14:02')],
  ['a lone departure', RING, 'B1', timed('ExpectedDeparture', '14:31')],
  ['a lone departure from a stop on the way', EIGHT, 'A', timed('ExpectedDeparture', '14:29')],
  [
    'a visit number that could count either way',
    EIGHT,
    'A',
    `<VisitNumber>2</VisitNumber>${both('Expected', '14:12')}`,
  ],
])('on a loop, %s with only an estimate is counted as unmatched', async (_, feed, stop, call) => {
  const work = await planned(feed);
  const { result } = await streamsAfter(work, loopActivity('13:55', stop, call));
  expect(await callsIn(work)).not.toMatch(/\d:/);
  expect(result.unmatched).toBe(call.match(/<Expected/g).length);
});

test('two visits that cannot be told apart are both logged, once', async () => {
  const work = await planned(RING);
  const polls = [50, 51].map((minute) => loopVisits(minute, ['B1 14:02', 'B1 14:35']));
  const { result } = await streamsAfter(work, Object.fromEntries(polls));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['4']);
  expect(result.unmatched).toBe(4);
});

test('a monitored call at the end of a loop moves back to its quay, while the start stays where it is', async () => {
  const work = await town();
  const said = [atStart('B1'), atEnd('B2'), atEnd('B3'), atStart('B1'), atEnd('B2'), atStart('B1')];
  await streamsAfter(work, Object.fromEntries(said.map((visit, index) => loopVisits(50 + index, [visit]))));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['8']);
  expect(await callsIn(work)).toBe('B1 14:02, A 14:12, C 14:22, B2 14:35');
});

/** A trip update of `loop` without sequence numbers, from stops such as "A 14:12". A delay in minutes may follow. */
function loopUpdate(...stops) {
  const updates = stops.map((text) => {
    const [stopId, clock, minutes] = text.split(' ');
    const event = { time: seconds(on12(clock)), delay: minutes && 60 * minutes };
    return { stopId, arrival: event, departure: event };
  });
  return gtfs('13:50', updates, { tripId: 'loop' });
}

test.each([
  [['A 14:31', 'C 14:41'], 'B1, A 14:31, C 14:41, A 14:51, E 15:01'],
  [['C 14:11', 'A 14:18'], 'B1, A, C 14:11, A 14:18, E 14:28'],
  [['A 14:31', 'A 14:52'], 'B1, A 14:31, C 14:41, A 14:52, E 15:02'],
  [['A 14:31 21'], 'B1, A 14:31, C 14:41, A 14:51, E 15:01'],
  [['A 14:31 1'], 'B1, A, C, A 14:31, E 14:41'],
  [['A 14:31', 'E 14:41'], 'B1, A, C, A, E 14:41'],
])('a trip update of %j goes by the order of its list, or by its delay', async (stops, calls) => {
  const work = await planned(EIGHT);
  await streamsAfter(work, loopUpdate(...stops));
  expect(await callsIn(work)).toBe(calls);
});

test('a vehicle that names only a stop of its loop goes out at that stop, and at neither visit', async () => {
  const { get, hear } = await streaming(await planned(RING), `${on12('13:40')}Z`);
  const trip = { tripId: 'loop', startDate: '20260112' };
  const vehicle = { trip, position: { latitude: 60.01, longitude: 10 }, stopId: 'B1', currentStatus: 1 };
  await hear(`${on12('14:28')}Z`, { 'vehicles.pb': gtfsRealtime(on12('14:28'), [{ vehicle }]) });
  const xml = await (await get('/siri/vm')).text();
  expect(refsIn(xml, 'StopPointRef')).toEqual(['B1']);
  expect(xml).not.toContain('<Order>');
  const { entity } = decodeFeed(await (await get('/gtfs-rt/vehicle-positions')).arrayBuffer());
  expect(entity[0].vehicle.stopId).toBe('B1');
  expect(entity[0].vehicle).not.toHaveProperty('currentStopSequence');
});

/** A response of SIRI with Stop Monitoring of `loop`, from pairs of a stop and any XML in its call. */
const stopVisits = (time, calls, delay = '') => ({
  [`${time.replace(':', '')}.xml`]: `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp>${calls
    .map(
      ([
        stop,
        call,
      ]) => `<MonitoredStopVisit><MonitoredVehicleJourney><DatedVehicleJourneyRef>loop</DatedVehicleJourneyRef>
${delay && `<Delay>${delay}</Delay>`}<MonitoredCall><StopPointRef>${stop}</StopPointRef>${call}</MonitoredCall>
</MonitoredVehicleJourney></MonitoredStopVisit>`,
    )
    .join('')}</ServiceDelivery></Siri>`,
});

test.each([
  ['aimed times', timed('AimedArrival', '14:30'), timed('AimedDeparture', '14:00')],
  ['visit numbers', '<VisitNumber>2</VisitNumber>', timed('AimedDeparture', '14:00')],
])('an arrival at the end and a departure from the start are two calls, by their %s', async (_, end, start) => {
  const work = await planned(RING);
  const calls = [
    ['B1', end + timed('ExpectedArrival', '14:35')],
    ['B1', start + timed('ExpectedDeparture', '14:02')],
  ];
  await streamsAfter(work, stopVisits('13:50', calls));
  expect(await callsIn(work)).toBe('B1 14:02, A 14:12, C 14:22, B1 14:35');
});

const THRICE = {
  ...EIGHT,
  'stop_times.txt': `${EIGHT['stop_times.txt']}loop,14:50:00,14:50:00,A,6\n`,
};

test.each([
  [3, 'B1, A, C, A, E, A 14:33'],
  [4, 'B1, A, C, A 14:33, E 14:43, A 14:53'],
  [2, 'B1, A, C, A, E, A'],
  [5, 'B1, A, C, A, E, A'],
])('of three visits to a stop, visit number %i gives %s, also after a restart', async (number, calls) => {
  const work = await planned(THRICE);
  const call = ['A', `<VisitNumber>${number}</VisitNumber>${both('Expected', '14:33')}`];
  for (const time of ['13:50', '13:51']) await streamsAfter(work, stopVisits(time, [call]));
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['2']);
  expect((await callsIn(work)) || 'B1, A, C, A, E, A').toBe(calls);
});

/** A trip update of `loop` that has one kind of event, and no sequence numbers. */
const eventsAt = (time, kind, stops) =>
  gtfs(
    time,
    stops.map((text) => ({ stopId: text.split(' ')[0], [kind]: { time: seconds(on12(text.split(' ')[1])) } })),
    { tripId: 'loop' },
  );

test('a departure that is listed after other stops is not from the start of the loop', async () => {
  const work = await planned(RING);
  await streamsAfter(work, eventsAt('14:15', 'departure', ['C 14:25', 'B1 14:35']));
  expect(await callsIn(work)).toBe('B1, A, C 14:25, B1 14:35');
});

test('two departures from where the loop starts and ends are both logged, and neither is guessed', async () => {
  const work = await planned(RING);
  const poll = (time, end) =>
    stopVisits(
      time,
      ['14:02', end].map((clock) => ['B1', timed('ExpectedDeparture', clock)]),
    );
  await streamsAfter(work, { ...poll('13:50', '14:35'), ...poll('13:51', '14:35') });
  expect(await observed(work, 'select count(*) from observations.log')).toEqual(['2']);
  await streamsAfter(work, poll('13:52', '14:36'));
  expect(await callsIn(work)).not.toMatch(/\d:/);
});

test('a delay does not say which visit is meant while the vehicle is between other stops', async () => {
  const work = await planned(RING);
  const { result } = await streamsAfter(work, stopVisits('14:15', [['B1', '']], 'PT2M'));
  expect(await callsIn(work)).not.toMatch(/\d:/);
  expect(result.unmatched).toBe(2);
});

/** An Estimated Timetable of `loop` that says it is complete, from pairs of a stop and any XML in its call. */
const completeList = (time, calls) => ({
  'complete.xml': `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp>
<EstimatedVehicleJourney><DatedVehicleJourneyRef>loop</DatedVehicleJourneyRef><EstimatedCalls>
${calls.map(([stop, call]) => `<EstimatedCall><StopPointRef>${stop}</StopPointRef>${call}</EstimatedCall>`).join('')}
</EstimatedCalls><IsCompleteStopSequence>true</IsCompleteStopSequence></EstimatedVehicleJourney></ServiceDelivery></Siri>`,
});

test('in a complete list, a visit number counts for more than the nearest estimate', async () => {
  const work = await planned(EIGHT);
  const calls = [
    ['B1', both('Expected', '14:00')],
    ['A', `<VisitNumber>4</VisitNumber>${both('Expected', '14:15')}`],
    ['E', both('Expected', '14:25')],
  ];
  await streamsAfter(work, completeList('13:50', calls));
  expect(await callsIn(work)).toMatch(/^B1 14:00, -A.*, -C.*, A 14:15, E 14:25$/);
});

test('in a replacement trip, a delay counts for more than the nearest estimate', async () => {
  const work = await planned(EIGHT);
  const updates = ['B1 14:21', 'A 14:31', 'E 15:01'].map((text) => {
    const event = { time: seconds(on12(text.split(' ')[1])), delay: 21 * 60 };
    return { stopId: text.split(' ')[0], arrival: event, departure: event };
  });
  await streamsAfter(work, gtfs('13:50', updates, { tripId: 'loop', scheduleRelationship: 5 }));
  expect(await callsIn(work)).toMatch(/^B1 14:21, A 14:31, -C.*, -A.*, E 15:01$/);
});

test('a visit that a trip update may still list does not count as passed at its old estimate', async () => {
  const work = await planned(EIGHT);
  await streamsAfter(work, {
    ...eventsAt('14:05', 'arrival', ['A 14:11', 'C 14:21', 'A 14:31', 'E 14:41']),
    ...eventsAt('14:15', 'arrival', ['C 14:21', 'A 14:31', 'E 14:41']),
    ...eventsAt('14:30', 'arrival', ['A 14:39', 'E 14:49']),
  });
  expect(await callsIn(work)).toBe('B1, A 14:11, C 14:21, A, E 14:49');
});

test('an estimate in SIRI does not stand once a later one may be for the same visit', async () => {
  const work = await planned(EIGHT);
  const listOf = (time, calls) => ({
    [`${time.slice(3)}.xml`]: completeList(time, calls)['complete.xml'].replace('>true<', '>false<'),
  });
  await streamsAfter(
    work,
    listOf('14:05', [
      ['A', both('Expected', '14:12')],
      ['C', both('Expected', '14:22')],
    ]),
  );
  expect(await callsIn(work)).toMatch(/^B1, A 14:12, /);
  await streamsAfter(work, listOf('14:06', [['A', both('Expected', '14:19')]]));
  expect(await callsIn(work)).toMatch(/^B1, A, /);
});
