// @module-tag slow
import { expect, test } from 'vitest';
import { query, trip } from '../../../index.js';
import { FEED } from '../../support/gtfs.js';
import { runOn } from '../../support/pipeline.js';

/** `in` and `on` cross at X, in the middle of both, with five minutes to change. `late` follows `on` by an hour. */
const feedWith = (transfer) => ({
  ...FEED,
  'stops.txt': 'stop_id,stop_name,stop_lat,stop_lon\nW,W,60,9\nX,X,60,10\nE,E,60,11\nS,S,59,10\nN,N,61,10\n',
  'routes.txt': 'route_id,route_short_name,route_type\n1,1,3\n2,2,3\n3,3,3\n',
  'trips.txt': 'route_id,service_id,trip_id\n1,week,in\n2,week,on\n3,week,late\n',
  'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence
in,5:00:00,5:00:00,W,1\nin,6:00:00,6:00:00,X,2\nin,7:00:00,7:00:00,E,3
on,4:05:00,4:05:00,S,1\non,6:05:00,6:05:00,X,2\non,8:05:00,8:05:00,N,3
late,7:01:00,7:01:00,S,1\nlate,9:01:00,9:01:00,X,2\nlate,11:01:00,11:01:00,N,3\n`,
  'transfers.txt': `from_stop_id,from_route_id,to_route_id,from_trip_id,to_trip_id,transfer_type,min_transfer_time
${transfer}\n`,
});

async function arrivalOn(feed, to) {
  const { work } = await runOn(feed, { to: 'import' });
  return (await trip({ work, from: 'W', to, date: '2026-01-12', time: '04:00' })).arrives;
}

test.each([
  ['a ban between two trips', ',,,in,on,3,'],
  ['a ban between two routes', ',1,2,,,3,'],
  ['a ban from a stop to a trip', 'X,,,,on,3,'],
  ['a minimum time between two trips', ',,,in,on,2,600'],
])('%s holds where they cross', async (_, transfer) =>
  expect(await arrivalOn(feedWith(transfer), 'N')).toBe('2026-01-12T11:01:00+01:00'),
);

test('a ban holds for the runs of frequencies', async () => {
  const frequencies = 'trip_id,start_time,end_time,headway_secs\non,4:05:00,5:00:00,1200\n';
  const feed = { ...feedWith(',,,in,on,3,'), 'frequencies.txt': frequencies };
  expect(await arrivalOn(feed, 'N')).toBe('2026-01-12T11:01:00+01:00');
});

test('a guarantee does not carry travellers from the end of one trip to the far start of the other', async () => {
  const { work } = await runOn(feedWith(',,,in,late,1,'), { to: 'import' });
  const rows = await query({ work, sql: 'select from_quay_id, to_quay_id from target.transfers' });
  expect(rows).toEqual([{ from_quay_id: expect.stringMatching(/X$/), to_quay_id: expect.stringMatching(/X$/) }]);
});
