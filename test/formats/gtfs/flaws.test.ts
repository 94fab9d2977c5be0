// @module-tag slow
import { expect, test } from 'vitest';
import { exported, FEED, tablesOf } from '../../support/gtfs.js';
import { read } from '../../support/netex.js';
import { runOn } from '../../support/pipeline.js';

const adding = (rows) => ({
  ...FEED,
  ...Object.fromEntries(Object.entries(rows).map(([name, text]) => [name, (FEED[name] ?? '') + text])),
});
const THIRD = {
  'trips.txt': '1,week,third,,\n',
  'stop_times.txt': 'third,9:00:00,9:00:00,A,1\nthird,9:10:00,9:10:00,D,2\n',
};

test.each([
  [
    'a value too many',
    { 'stops.txt': 'D,Dal, nord,60.1,10.0,,S\n' },
    /row 5: .*(more values than the header|stop_lat must be)/,
  ],
  ['a stop without a position', { 'stops.txt': 'D,Dal,,,,\n' }, /row 5: it has no position/],
  [
    'an open end',
    {
      'stops.txt': 'D,Dal,60.1,10,,\n',
      'trips.txt': '1,ever,third,,\n',
      'calendar.txt': 'ever,1,1,1,1,1,1,1,20260101,99991231\n',
    },
    /limit of 100 years/,
  ],
])('%s costs only the trips that depend on it', async (_, rows, why) => {
  const { calls, leftOut } = await read(adding({ ...THIRD, ...rows, 'frequencies.txt': '\r\n' }));
  expect(calls).toHaveLength(2);
  expect(leftOut).toEqual([expect.stringMatching(why)]);
});

test('no web address makes the delivery invalid', async () => {
  const addresses = ['https://', 'https://example.org:80 x', 'Åpent: 8-16', 'https://example.org/%%%41#a#b#c'];
  const stops = addresses.map((address, at) => `${'SABC'[at]},Stop,60.0${at},10,${address}\n`);
  const run = await runOn({
    ...FEED,
    'agency.txt': FEED['agency.txt'].replace('https://example.org', 'www.example.org/a b?off=100%'),
    'stops.txt': `stop_id,stop_name,stop_lat,stop_lon,stop_url\n${stops.join('')}`,
  });
  expect(run.failure).toBeUndefined();
  expect(run.notCarried['web addresses that cannot be read']).toBe(3);
  const { agency, stops: written } = await tablesOf(await exported(run.work, 'gtfs'));
  expect(agency[0].agency_url).toBe('https://www.example.org/a%20b?off=100%25');
  expect(written.map((row) => row.stop_url)).toEqual(['', '', 'https://example.org/%25%25%41#a%23b%23c']);
});

test('a stop time whose values have moved past its trip refuses the feed', async () => {
  await expect(read(adding({ 'stop_times.txt': 'o,ut,9:00:00,9:00:00,A,9\n' }))).rejects.toThrow(
    'row 6 has more values',
  );
});

test('night frequencies, two transfers between the same trips and a last sign come back as they were meant', async () => {
  const { work } = await runOn(
    {
      ...adding({
        'trips.txt': '1,week,loop,Rundt,\n1,week,loop-060000,,\n',
        'frequencies.txt':
          'trip_id,start_time,end_time,headway_secs\nloop,6:00:00,7:00:01,1800\nloop,7:00:00,8:00:00,1800\nloop,23:00:00,1:00:00,1800\n',
        'transfers.txt':
          'from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type\nC,C,out,back,1\n,,out,back,4\n',
      }),
      'stop_times.txt': `${FEED['stop_times.txt'].replace('\n', ',stop_headsign\n')}${['loop', 'loop-060000']
        .map((trip) => `${trip},6:00:00,6:00:00,A,1,\n${trip},6:10:00,6:10:00,B,2,Neste\x07tur\n`)
        .join('')}`,
    },
    { to: 'import' },
  );
  const { frequencies, transfers, stop_times } = await tablesOf(await exported(work, 'gtfs'));
  expect(frequencies.map((row) => `${row.trip_id} ${row.start_time} ${row.end_time}`)).toEqual([
    'loop 06:00:00 07:00:00',
    'loop 07:00:00 08:00:00',
    'loop 23:00:00 25:00:00',
  ]);
  expect(transfers.map((row) => `${row.from_stop_id}${row.transfer_type}`)).toEqual(['C1', '4']);
  expect(stop_times.filter((row) => row.trip_id === 'loop').map((row) => row.stop_headsign)).toEqual(['', 'Neste tur']);
});

test('a removed date whose service lacks only its prefix is removed, and one that names no service is told of', async () => {
  const prefixed = Object.entries(FEED).map(([name, text]) => [name, text.replaceAll('week,', 'TOW:DayType:week,')]);
  const feed = Object.fromEntries(prefixed);
  feed['calendar_dates.txt'] += 'week,20260115,2\ngone,20260116,2\n';
  const run = await runOn(feed, { to: 'import' });
  expect(run.datedJourneys).toBe(38);
  expect(run.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining('"week", which is read as TOW:DayType:week'),
    expect.stringContaining('calendar_dates.service_id has 1 broken reference: "gone" (data row 4). Such a row'),
  ]);
});

test.each([
  ['a removed date in other capitals', { 'calendar_dates.txt': 'Week,20260115,2\n' }, ['back', 'out']],
  ['an added date in other capitals', { 'calendar_dates.txt': 'Week,20260118,1\n' }, ['back', 'out']],
  ['a last stop time with a mistyped trip', { 'stop_times.txt': 'bakc,7:20:00,7:20:00,B,30\n' }, ['back']],
])('%s leaves out the trips that it may be for', async (_, rows, trips) =>
  expect((await read(adding(rows))).leftOut).toEqual(
    trips.map((id) => expect.stringMatching(`^${id} unknown_reference`)),
  ),
);

test('a weekly pattern in other capitals leaves out the trips that would have only their added dates', async () => {
  const { leftOut } = await read({ ...FEED, 'calendar.txt': FEED['calendar.txt'].replace('week,', 'Week,') });
  expect(leftOut).toEqual(
    ['back', 'out'].map((id) => expect.stringMatching(`^${id} unknown_reference calendar.service_id has "Week"`)),
  );
});

test.each([
  ['an added date', 'calendar_dates.txt'],
  ['a weekly pattern', 'calendar.txt'],
])('%s whose service lacks only its prefix is read', async (_, name) => {
  const prefixed = Object.entries(FEED).map(([name, text]) => [name, text.replaceAll('week,', 'TOW:DayType:week,')]);
  const { days } = await read({ ...Object.fromEntries(prefixed), [name]: FEED[name] });
  expect(days).toEqual((await read(FEED)).days);
});

test('services that are only unused cost no trip and give no warning', async () => {
  const { leftOut, notes } = await read(
    adding({
      'calendar.txt': 'WEEK,0,0,0,0,0,1,1,20260105,20260130\n',
      'calendar_dates.txt': 'WEEK,20260119,1\nfair,20260118,1\nFair,20260119,1\nfair,20260120,2\n',
    }),
  );
  expect([leftOut, notes]).toEqual([[], []]);
});

test('a misspelt file or column on which dates or times depend refuses the feed', async () => {
  const { 'calendar_dates.txt': dates, ...rest } = FEED;
  await expect(read({ ...rest, 'calendar_date.txt': dates })).rejects.toThrow('seems to be calendar_dates.txt');
  await expect(
    read({ ...FEED, 'stop_times.txt': FEED['stop_times.txt'].replace('arrival', 'arival') }),
  ).rejects.toThrow('"arival_time" looks like a misspelling of arrival_time');
  expect((await read({ ...rest, 'calendar_notes.txt': 'service_id,note\nweek,a\n' })).calls).toHaveLength(2);
});

test('a removed date or a frequency with a blank for its id is told of', async () => {
  const feed = adding({
    'calendar_dates.txt': ',20260115,2\n',
    'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\n,08:00:00,09:00:00,600\n',
  });
  expect((await read(feed, { messages: 'select message from target.import_notes order by all' })).messages).toEqual([
    expect.stringContaining('calendar_dates.service_id has 1 broken reference: "" (data row 3).'),
    expect.stringContaining('frequencies.trip_id has 1 broken reference: "" (data row 1).'),
  ]);
});
