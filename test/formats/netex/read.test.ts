// @module-tag slow
import { expect, test } from 'vitest';
import { projectionOf } from '../../../formats/netex/projections.js';
import {
  delivery,
  journey,
  NETWORK,
  ON_MONDAY,
  object,
  passingTimes,
  pattern,
  read,
  ref,
  stopPoint,
  tag,
} from '../../support/netex.js';

const TIMES = passingTimes('08:00', '08:10', '08:20');
const withNetwork = (members, more) => read(delivery([NETWORK, members]), more);
const at = (kind, time, days) =>
  tag(`${kind}Time`, `${time}:00`) + (days === undefined ? '' : tag(`${kind}DayOffset`, days));

test('a journey may be given as calls, as run and wait times, or as a template with a headway', async () => {
  const call = (stop, order, time) =>
    `<Call order="${order}">${ref('ScheduledStopPoint', stop)}${tag('Departure', tag('Time', `${time}:00`))}</Call>`;
  const run = (link, minutes) => tag('JourneyRunTime', ref('TimingLink', link), tag('RunTime', `PT${minutes}M`));
  const { calls, leftOut } = await withNetwork([
    object(
      'ServiceJourney',
      'calls',
      ON_MONDAY,
      ref('Line', 'L'),
      tag('calls', call('A', 2, '07:10'), call('C', 1, '07:00')),
    ),
    ['AB', 'BC'].map((id) => object('TimingLink', id, ref('FromPoint', id[0]), ref('ToPoint', id[1]))),
    object(
      'TimeDemandType',
      'T',
      tag('runTimes', run('AB', 5), run('BC', 7)),
      tag('waitTimes', tag('JourneyWaitTime', ref('ScheduledStopPoint', 'B'), tag('WaitTime', 'PT2M'))),
    ),
    journey('run', ON_MONDAY, at('Departure', '00:30', 1), ref('TimeDemandType', 'T')),
    journey('slow', ON_MONDAY, at('Departure', '09:00')),
    object(
      'HeadwayJourneyGroup',
      'H',
      at('FirstDeparture', '23:30'),
      at('LastDeparture', '00:30'),
      tag('ScheduledHeadwayInterval', 'PT1H'),
    ),
    object(
      'TemplateServiceJourney',
      'template',
      ON_MONDAY,
      ref('JourneyPattern', 'P'),
      ref('HeadwayJourneyGroup', 'H'),
      TIMES,
    ),
  ]);
  expect(calls).toEqual([
    'calls C 07:00 A 07:10',
    'run A 24:30 B 24:37 C 24:44',
    'template A 23:30 B 23:40 C 23:50',
    'template A 24:30 B 24:40 C 24:50',
  ]);
  expect(leftOut).toEqual([expect.stringContaining('slow missing_run_time')]);
});

test('a day offset that is left out follows from its neighbours, unless that would take half a day', async () => {
  const { calls, leftOut, notes } = await withNetwork([
    journey(
      'partner',
      ON_MONDAY,
      passingTimes(
        '23:50',
        at('Arrival', '23:59') + at('Departure', '00:01', 1),
        at('Arrival', '00:10') + at('Departure', '00:11', 1),
      ),
    ),
    journey('start', ON_MONDAY, at('Departure', '00:10', 1), passingTimes('00:10', '00:20', '00:30')),
    journey('typo', ON_MONDAY, passingTimes('08:10', '08:05', '08:20')),
    journey('unread', ON_MONDAY, passingTimes('08:00', 'noon', '13:00')),
    journey('wrapped', ON_MONDAY, passingTimes('23:50', '00:05', '00:15')),
  ]);
  expect(calls).toEqual([
    'partner A 23:50 B 24:01 C 24:11',
    'start A 24:10 B 24:20 C 24:30',
    'wrapped A 23:50 B 24:05 C 24:15',
  ]);
  expect(leftOut).toEqual([
    expect.stringContaining('typo times_run_backwards'),
    expect.stringContaining('unread unreadable DepartureTime "noon:00"'),
  ]);
  expect(notes).toEqual(['past_midnight']);
});

test('each file keeps its own objects and its own zone, and what is the same in both is one', async () => {
  const file = (stops, zone, ...more) =>
    delivery(
      [NETWORK.filter((part) => part !== NETWORK[3]), pattern('P', stops), journey('J', ON_MONDAY, TIMES), more],
      { zone },
    );
  const { calls, stops } = await read(
    {
      'a.xml': file('ABD', 'Europe/Oslo', stopPoint('D', 61)),
      'b.xml': file('DBA', 'Europe/London', stopPoint('D', 62)),
      'c.xml': file('ABD', 'Europe/Oslo', stopPoint('D', 61)),
    },
    { stops: 'select source_id, latitude from target.stops order by all' },
  );
  expect(calls.map((text) => text.replace(/-in-\w+/, '2'))).toEqual([
    'J A 08:00 B 08:10 D 08:20',
    'J D2 09:00 B 09:10 A 09:20',
  ]);
  expect(stops).toEqual(['A 60', 'B 60.01', 'D 61', 'D 62']);
});

test('whatever no reader takes is counted, down to the element', async () => {
  const { notCarried } = await withNetwork([
    journey(
      'J',
      ON_MONDAY,
      tag('Future', tag('Inner', 1)),
      tag('facilities', tag('Set', 'a'), tag('Set', 'b')),
      passingTimes('08:00', at('Departure', '08:10') + tag('AlightAndReboard', true), '08:20'),
    ),
    object('FareTable', 'F', tag('Name', 'Fares')),
    stopPoint('unused', 61),
  ]);
  expect(notCarried).toEqual([
    'ServiceJourney/Set 2',
    'FareTable 1',
    'ServiceJourney/Future 1',
    'TimetabledPassingTime/AlightAndReboard 1',
    'stops that no journey calls at 1',
  ]);
});

test('a gml:pos is placed by its system, either way round, or else counted', async () => {
  const placed = (id, system, text) =>
    object('ScheduledStopPoint', id, tag('Location', `<pos srsName="${system}">${text}</pos>`));
  const { stops, notCarried } = await withNetwork(
    [
      [
        placed('D', 'EPSG:25833', '262000 6650000'),
        placed('E', 'urn:ogc:def:crs:EPSG::4326', '60.1 10.1'),
        placed('F', 'OWN', '10.2 60.2'),
        placed('G', 'OWN', '262000 6650000'),
      ],
      pattern('Q', 'DEFG'),
      object(
        'ServiceJourney',
        'J',
        ON_MONDAY,
        ref('JourneyPattern', 'Q'),
        passingTimes('08:00', '08:10', '08:20', '08:30'),
      ),
    ],
    { stops: 'select source_id, round(latitude, 2), round(longitude, 2) from target.stops order by all' },
  );
  expect(stops).toEqual(['D 59.92 10.74', 'E 60.1 10.1', 'F 60.2 10.2', 'G']);
  expect(notCarried).toContain('ScheduledStopPoint/Location 1');
});

// As PROJ 9.5 gives them.
test.each([
  ['2154', [654087, 6860654], [48.8443, 2.3744]],
  ['2056', [2600036, 1199768], [46.949, 7.4391]],
  ['28992', [136002, 455718], [52.0894, 5.11]],
  ['31370', [149179, 170566], [50.8455, 4.3571]],
  ['3006', [6580827, 673970], [59.3303, 18.0581]],
  ['31467', [5552374, 3476024], [50.1071, 8.6638]],
  ['27700', [530240, 182989], [51.5308, -0.1238]],
])('EPSG:%s has %s at %s', (code, numbers, expected) => {
  // In the British and Belgian grids, both orders fall within the country.
  for (const order of [numbers, numbers.toReversed()].slice(0, ['27700', '31370'].includes(code) ? 1 : 2))
    for (const [axis, degrees] of projectionOf(code)(...order).entries())
      expect(degrees).toBeCloseTo(expected[axis], 4);
});

test('without a time zone, that of the stops is taken, but not near a border between clocks', async () => {
  const zoneOf = async (edit) =>
    (
      await read(edit(delivery([NETWORK, journey('J', ON_MONDAY, TIMES)], { zone: '' })), {
        zone: 'select time_zone from target.dataset',
      })
    ).zone;
  expect(await zoneOf((xml) => xml)).toEqual(['Europe/Oslo']);
  expect(
    await zoneOf((xml) =>
      xml
        .replaceAll('<Longitude>10', '<Longitude>24.13')
        .replaceAll('<Latitude>60', '<Latitude>65.83')
        .replace(/(65.83)\.\d+/g, '$1'),
    ),
  ).toEqual(['']);
});

const inVersion = (version, xml) => xml.replace('version="1"', `version="${version}"`);
const validOn = (first, last) =>
  tag('ValidBetween', tag('FromDate', `2026-02-0${first}T00:00:00`), tag('ToDate', `2026-02-0${last}T00:00:00`));
const WEEK = [
  object('DayType', 'week'),
  object('OperatingPeriod', 'period', tag('FromDate', '2026-02-02'), tag('ToDate', '2026-02-08')),
  tag('DayTypeAssignment', ref('OperatingPeriod', 'period'), ref('DayType', 'week')),
  object('OperatingDay', 'd4', tag('CalendarDate', '2026-02-04')),
].join('');
const ALL_WEEK = tag('dayTypes', ref('DayType', 'week'));

test('a reference means the version that it names, and else the highest', async () => {
  const naming = (version, xml) => xml.replace('PatternRef ref="P"', `$& version="${version}"`);
  const { calls } = await withNetwork([
    inVersion(2, pattern('P', 'ACB')),
    naming(1, journey('first', ON_MONDAY, TIMES)),
    naming(2, journey('second', ON_MONDAY, TIMES)),
    journey('any', ON_MONDAY, TIMES),
  ]);
  expect(calls).toEqual([
    'any A 08:00 C 08:10 B 08:20',
    'first A 08:00 B 08:10 C 08:20',
    'second A 08:00 C 08:10 B 08:20',
  ]);
});

const datedOn4 = (name, ...content) => object(name, 'D', ...content, ref('OperatingDay', 'd4'));
const OFF = tag('ServiceAlteration', 'cancellation');

test.each([
  [
    'a higher version of a dated journey',
    [
      datedOn4('DatedServiceJourney', ref('ServiceJourney', 'J')),
      inVersion(2, datedOn4('DatedServiceJourney', OFF, ref('ServiceJourney', 'J'))),
    ],
    '2,3,5,6,7,8',
  ],
  [
    'a NormalDatedVehicleJourney',
    datedOn4('NormalDatedVehicleJourney', OFF, ref('VehicleJourney', 'J')),
    '2,3,5,6,7,8',
  ],
  ['a higher version for two days', inVersion('1.1.0', journey('J', validOn(4, 5), TIMES)), '2,3,6,7,8'],
  [
    'the validity of a period',
    inVersion(
      2,
      object('OperatingPeriod', 'period', validOn(3, 4), tag('FromDate', '2026-02-02'), tag('ToDate', '2026-02-08')),
    ),
    '3,4',
  ],
  [
    'an end at night',
    inVersion(
      2,
      object('OperatingPeriod', 'period', tag('FromDate', '2026-02-02'), tag('ToDate', '2026-02-04T03:59:59')),
    ),
    '2,3',
  ],
  ['time bands', inVersion(2, object('DayType', 'week', tag('timebands', ref('Timeband', 'noon')))), ''],
  [
    'an open end',
    inVersion(2, object('OperatingPeriod', 'period', tag('FromDate', '2026-02-02'), tag('ToDate', '9999-12-31'))),
    '',
  ],
])('%s limits the dates', async (_, more, days) => {
  expect(String((await withNetwork([WEEK, journey('J', ALL_WEEK, TIMES), more])).days)).toBe(days);
});

test('a line that two files give for two seasons has the journeys and the details of both', async () => {
  const season = (id, validity, ...more) =>
    delivery([NETWORK, WEEK, journey(id, validity, ALL_WEEK, TIMES)]).replace(
      '<Line id="L" version="1">',
      `$&${validity}${more}`,
    );
  expect(
    await read(
      { 'a.xml': season('J', validOn(2, 3)), 'b.xml': season('K', validOn(7, 8), tag('Description', 'Summer')) },
      { lines: 'select description from target.lines' },
    ),
  ).toMatchObject({ days: ['2', '3', '7', '8'], lines: ['Summer'] });
});

test('calls take what their pattern says, a stop that is passed needs no time, and a deleted journey does not run', async () => {
  const call = (stop, time) =>
    tag('Call', ref('ScheduledStopPoint', stop), time ? tag('Departure', tag('Time', time)) : '');
  const xml = delivery([
    NETWORK,
    journey('J', ON_MONDAY, tag('calls', call('A', '07:00:00'), call('B'), call('C', '07:20:00'))),
    journey('gone', ON_MONDAY, TIMES).replace('version', 'modification="delete" $&'),
  ]).replace('<ScheduledStopPointRef ref="B"/>', `$&${tag('StopUse', 'passthrough')}`);
  expect(await read(xml, { boards: 'select can_board from target.pattern_stops order by position' })).toMatchObject({
    calls: ['J A 07:00 B 07:00 C 07:20'],
    boards: ['true', 'false', 'false'],
    leftOut: ['gone cancelled'],
  });
});
