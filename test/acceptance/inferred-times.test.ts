import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { accuracyIn, callsOn, drivesOn, record, writeWithoutShapes } from '../../bench/accuracy.js';
import { tryWrongTrips } from '../../bench/wrong-trips.js';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { observed, replayInto } from '../support/realtime.js';

const test = testWith('material');
const imported = async (input) => (await runOn(input, { to: 'import' })).work;
const punctuality = async (work) => (await command(['punctuality', '--work', work, '--json'])).json();

for (const [feed, date] of [
  ['realtime/gtfs-rt-raba/gtfs.zip', '2025-06-04'],
  ['gtfs/berlin.zip', '2020-12-02'],
])
  test(`on a synthetic day of ${feed}, 95% of the inferred times are within 30 s of the truth`, async () => {
    const work = await imported(material('data', feed));
    const drives = await drivesOn(work, date);
    const folder = folderOf();
    await writeWithoutShapes(material('data', feed), folder);
    // Without shapes, it is less often known that a bus went past a stop.
    for (const [own, leastWithTime] of [
      [work, 0.8],
      [await imported(folder), 0.75],
    ]) {
      await record(own, drives);
      const { withTime, within30, withinUncertainty } = await accuracyIn(own, drives);
      expect(within30).toBeGreaterThan(0.95);
      expect(withTime).toBeGreaterThan(leastWithTime);
      expect(withinUncertainty).toBeGreaterThan(0.98);
      // A bus under another line's trip gives times only if the two journeys have the same stops.
      const calls = await callsOn(own, date);
      const { pairings, withTimes, onSameStops, withStopNotPassed } = tryWrongTrips(drives, calls, 'other');
      expect(pairings).toBeGreaterThan(400);
      expect(withTimes).toBe(onSameStops);
      expect(withStopNotPassed).toBe(0);
      expect(tryWrongTrips(drives, calls, 'own').withStopNotPassed).toBe(0);
    }
  });

test('Open Bus’s two positions, 19 minutes apart, give no time', async () => {
  const work = await imported(material('faults/realtime/open-bus/gtfs'));
  await replayInto(work, material('faults/realtime/open-bus/json'));
  expect(await observed(work, 'select vehicles[1] from observations.trails')).toEqual(['111']);
  const found = (await command(['punctuality', '--work', work, '--arrivals', '--json'])).json();
  expect(found).toMatchObject({ all: { measured: 0 }, unseen: 0, unmatched: 0 });
});

test('the Israeli responses are followed on a synthetic timetable of their line, and seven minutes is too long a gap', async () => {
  const starts = ['19:12', '19:24', '19:36', '19:48', '20:00'];
  const anHourAfter = (time) => `${Number(time.slice(0, 2)) + 1}${time.slice(2)}`;
  const calls = starts.flatMap((start) => [
    `${start},${start}:00,${start}:00,1,1`,
    `${start},${anHourAfter(start)}:00,${anHourAfter(start)}:00,2,2`,
  ]);
  const work = await imported({
    'agency.txt': 'agency_id,agency_name,agency_url,agency_timezone\n3,Bus,https://example.org,Asia/Jerusalem\n',
    'stops.txt':
      'stop_id,stop_code,stop_name,stop_lat,stop_lon\n1,1,Jerusalem,31.789,35.203\n2,20594,Tel Aviv,32.083,34.796\n',
    'routes.txt': 'route_id,route_short_name,route_type\n7023,480,3\n',
    'trips.txt': ['route_id,service_id,trip_id', ...starts.map((start) => `7023,day,${start}`)].join('\n'),
    'stop_times.txt': ['trip_id,arrival_time,departure_time,stop_id,stop_sequence', ...calls].join('\n'),
    'calendar_dates.txt': 'service_id,date,exception_type\nday,20180529,1\n',
  });
  const names = ['480-01.xml', '480-02.xml'];
  const saved = names.map((name) => [name, readFileSync(material('data/realtime/siri-sm-israel', name))]);
  await replayInto(work, Object.fromEntries(saved));
  const vehicles = await observed(work, 'select vehicles[1] from observations.trails order by journey_id');
  expect(vehicles).toEqual(['7625469', '7624569', '7618669', '8897801']);
  expect(await punctuality(work)).toMatchObject({ all: { inferred: 0 }, unseen: 0, unmatched: 0 });
});
