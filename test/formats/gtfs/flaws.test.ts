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
