// @module-tag slow
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clockTime } from '../../base/dates.js';
import { diff } from '../../index.js';
import { execute, MAIN } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { IS_THOROUGH } from '../support/needs.js';

// More than one batch holds and, in the long run, more than the capped heap could.
const JOURNEYS = IS_THOROUGH ? 2500 : 1100;
const trips = Array.from({ length: JOURNEYS }, (_, trip) => trip);
const calls = (trip) =>
  Array.from(
    { length: 40 },
    (_, call) => `t${trip},${clockTime(trip * 20 + call * 60)},${'ABC'[call % 3]},${call}\r\n`,
  );

test('one line that is long is read and written in batches, whole', async () => {
  const feed = folderOf({
    ...FEED,
    'trips.txt': `route_id,service_id,trip_id\n${trips.map((trip) => `1,week,t${trip}\n`).join('')}`,
    'stop_times.txt': `trip_id,departure_time,stop_id,stop_sequence\r\n${trips.flatMap(calls).join('')}`,
  });
  const [work, out] = [folderOf(), join(folderOf(), 'feed.zip')];
  const capped = async (...args) =>
    (
      await execute(process.execPath, [
        '--max-old-space-size=48',
        MAIN,
        ...args,
        '--work',
        work,
        '--json',
        '--set',
        'memoryLimit=150MB',
      ])
    ).json();
  expect(await capped('run', feed, '--to', 'write')).toMatchObject({ journeys: JOURNEYS, lines: 1 });
  expect(await capped('export', '--format', 'gtfs', '--out', out)).toMatchObject({ journeys: JOURNEYS });
  expect(await diff({ old: feed, new: out })).toMatchObject({ isSame: true, new: { journeys: 20 * JOURNEYS } });
});
